"""Writing a recording from sound that is held in an array."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

from provena_desktop.media.channels import Samples

_CODECS = {".flac": "flac", ".mp3": "libmp3lame", ".wav": "pcm_s16le", ".aiff": "pcm_s16be", ".wma": "wmav2"}
_CODECS |= {".wv": "wavpack", ".caf": "pcm_s16le", ".w64": "pcm_s16le", ".mp2": "mp2"}
_CODECS |= dict.fromkeys((".m4a", ".mp4", ".aac"), "aac") | dict.fromkeys((".opus", ".ogg", ".webm", ".mka"), "libopus")
_QUICK = {"aac": {"aac_coder": "fast"}, "libmp3lame": {"compression_level": "7"}}
_OPUS_RATE = 48_000


def write_recording(
    path: Path,
    samples: Samples,
    rate: int,
    codec: str = "",
    bit_rate: int = 96_000,
    tags: Mapping[str, str] = {},
    is_deep: bool = False,
) -> None:
    """The extension chooses the container, and the codec if none is named. `is_deep` asks for more than 16 bits."""
    codec, layout = codec or _CODECS[path.suffix], {1: "mono", 2: "stereo", 6: "5.1"}[len(samples)]
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path.absolute()), "w", options={"fflags": "+bitexact"}) as container:
        container.metadata.update(tags)
        options = {"strict": "experimental", **_QUICK.get(codec, {})}
        stream: Any = container.add_stream(codec, _OPUS_RATE if "opus" in codec else rate, options, layout=layout)
        stream.codec_context.bit_rate = bit_rate
        if codec in ("flac", "alac", "wavpack"):
            stream.codec_context.format = ("s32" if is_deep else "s16") + "p" * (codec != "flac")
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples, np.float32), "fltp", layout)
        frame.rate, frame.pts, frame.time_base = rate, 0, Fraction(1, rate)
        container.mux([*stream.encode(frame), *stream.encode(None)])
