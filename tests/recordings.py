"""Small made-up recordings for the tests."""

from contextlib import closing
from pathlib import Path

from provena_desktop.demo.sounds import RATE, music, speech
from provena_desktop.media.channels import ChannelReader, Samples, tracks_from
from provena_desktop.media.recordings.writer import write_recording

__all__ = ["RATE", "decoded", "make_recording", "music", "speech"]


def make_recording(path: Path, samples: Samples, rate: int = RATE, **how) -> Path:
    """Writes a row of samples for each channel. `how` is as for `write_recording`."""
    write_recording(path, samples, rate, **how)
    return path


def decoded(path: Path, rate: int = RATE) -> Samples:
    """All of the first track, from its first sample, as a program that makes a copy would read it."""
    with closing(ChannelReader(tracks_from(path, 0.0)[0], rate, 0, lambda: None)) as reader:
        reader.hold(reader.first, 2**40)
        return reader.read(reader.first, reader.reached)
