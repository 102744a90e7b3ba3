"""One vector for each shot of a file. This runs in a worker process."""

from functools import cache
from pathlib import Path

from provena_desktop.embedding.encoder import Encoder
from provena_desktop.jobs.workers import beat
from provena_desktop.kinds import medium_of
from provena_desktop.model.content import Fingerprinted

_encoder_for = cache(Encoder)


def embed_file(path: Path, known: Fingerprinted, weights: Path) -> list[tuple[float, bytes, bytes]]:
    """Each shot's time, its vector as 16-bit floats, and its thumbnail."""
    encoder = _encoder_for(weights)
    scenes = medium_of(known.packed).scenes(path, known, encoder.side, beat)
    return [(time, encoder.encode(pixels).astype("<f2").tobytes(), jpeg) for time, pixels, jpeg in scenes]
