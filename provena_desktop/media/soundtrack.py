"""A video's sound from a given time, for playing."""

from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from provena_desktop.media.container import open_container
from provena_desktop.media.reader import Reader
from provena_desktop.media.sound import SoundDecoder

RATE = 48_000
CHANNELS = 2
# The most silence, in samples of one channel, that is put before a track that starts late. A later one plays early.
_LONGEST_LEAD_IN = 10 * RATE


def soundtrack(path: Path, start: float) -> Generator[bytes, None, None]:
    """Runs of interleaved 16-bit stereo samples from the first sound track, beginning at `start`."""
    with Reader(path) as reader:
        next(reader.pictures(), None)
        clock = reader.origin + start
    with open_container(path) as container, suppress(av.FFmpegError):
        if not container.streams.audio:
            return
        container.seek(max(round((clock - 1) * av.time_base), 0))
        decoder = SoundDecoder(0, RATE, "stereo")
        has_begun = False
        for packet in container.demux(container.streams.audio[0]):
            for sound in decoder.decode(packet):
                samples = sound.samples
                if not has_begun:
                    late = round((sound.clock - clock) * RATE)
                    samples = np.pad(samples, (min(max(late, 0), _LONGEST_LEAD_IN) * CHANNELS, 0))
                    samples = samples[max(-late, 0) * CHANNELS :]
                if len(samples):
                    has_begun = True
                    yield (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()
