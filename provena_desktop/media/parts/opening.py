"""Opening a file a second time, to have FFmpeg show what it would not for a player."""

from pathlib import Path

import av
from av.container import InputContainer

from provena_desktop.media.container import _FORMATS, _LENIENT_TAGS, MAX_PIXELS


def open_with(path: Path, **options: str) -> InputContainer:
    """Like `open_container`, with more options, and with FFmpeg's own errors."""
    limits = {"format_whitelist": _FORMATS, "protocol_whitelist": "file", "max_pixels": str(MAX_PIXELS)}
    container: InputContainer = av.open(str(path.absolute()), mode="r", options=limits | options, **_LENIENT_TAGS)
    return container


def count_all_streams(path: Path) -> int:
    """Reads to the end a format that has no list of its streams, such as MPEG-PS or FLV."""
    endless = str(1 << 60)
    with open_with(path, probesize=endless, analyzeduration=endless, fflags="+nobuffer", skip_frame="all") as container:
        return len(container.streams)
