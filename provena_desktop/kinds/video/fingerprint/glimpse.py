"""A glimpse of a heavy video: the hashes of a few key frames, and the sizes of its packets.

A key frame finds a light copy, of which every moment has been hashed. Two heavy files meet by their first picture, or
after a lossless cut by their packets.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from provena_desktop.kinds.video.fingerprint import views
from provena_desktop.kinds.video.fingerprint.builder import THUMBNAIL_BOX
from provena_desktop.media.key_frames import KeyFrames
from provena_desktop.media.picture import Picture
from provena_desktop.model.content import Glimpse

# Key frames for each square root of a second: 9 of a minute, and 72 of an hour. More find shorter excerpts, slowly.
_DENSITY = 1.2
_FEWEST = 4
# The share of a file's bytes that key frames may take. More finds excerpts of short files.
_MOST_READ = 1 / 6
# The PDQ quality, of 100, below which a picture is too plain to propose by. Lower values read more files in vain.
_LEAST_QUALITY = 20
# Most tokens of one file. More finds shorter cuts from files that hold only key frames, and takes more space.
_MOST_TOKENS = 4096


def take_glimpse(path: Path, least_bit_rate: float, on_progress: Callable[[], None]) -> Glimpse | None:
    """None if the file has fewer bits a second than given. Raises `Unreadable` if it cannot be opened."""
    with closing(KeyFrames(path)) as video:
        if 8 * video.size < least_bit_rate * video.seconds:
            return None
        hashes, runs, thumbnail = list[bytes](), list(video.indexed_sizes()), b""
        for taken, time in enumerate(_times(video.seconds)):
            on_progress()
            # The start and the middle are always taken.
            if taken >= 2 and video.bytes_read * (taken + 1) / taken > _MOST_READ * video.size:
                break
            if key := video.before(time):
                runs.append(key.sizes)
                hashes += (own := _hashes(key.picture))
                thumbnail = thumbnail or (key.picture.jpeg(*THUMBNAIL_BOX) if own else b"")
            # After a blank opening, both files go to a moment that a slightly different length does not move.
            if not hashes and not time and video.seconds > 2:
                picture = video.exactly_at(2 ** math.floor(math.log2(video.seconds / 2)))
                hashes += _hashes(picture) if picture else []
        return Glimpse(b"".join(hashes), _tokens(runs), video.facts(), thumbnail)


def _times(seconds: float) -> Iterator[float]:
    """Moments that halve the gaps between the earlier ones, so that they are spread wherever reading stops."""
    for number in range(max(round(_DENSITY * math.sqrt(seconds)), _FEWEST) if seconds > 0 else 1):
        yield seconds * int(f"{number:b}"[::-1], 2) / 2 ** max(number.bit_length(), 1)


def _hashes(picture: Picture) -> list[bytes]:
    luma = picture.luma(views.SIDE, views.SIDE)
    frame_hash, quality = views.hash_frame(luma)
    if quality < _LEAST_QUALITY:
        return []
    area, shape = views.picture_area(views.find_bars(luma)), picture.display.width / picture.display.height
    return [frame_hash, *views.hash_every_view(luma, area, shape)]


def _tokens(runs: Sequence[Sequence[int]]) -> bytes:
    """A number for each run of packet sizes. Of too many, a share is kept that any other file would keep too."""
    varied = (run for run in runs if len(set(run)) > 1 and min(run) > 0)
    tokens = {sum(size << 21 * place for place, size in enumerate(run)) % 2**64 for run in varied}
    step = 1
    while len(tokens) > _MOST_TOKENS:
        step *= 3
        tokens = {token for token in tokens if token % step == 0}
    return np.array(sorted(tokens), "<u8").tobytes()
