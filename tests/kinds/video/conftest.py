from itertools import count

import pytest
from clips import join_clips, make_clip
from kinds.video.scenes import subject


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """`make_clip` without a path, giving a subject."""
    folder, numbers = tmp_path_factory.mktemp("clips"), count()
    return lambda *what, **how: subject(make_clip(folder / f"{next(numbers)}.mp4", *what, **how))


@pytest.fixture(scope="session")
def reel(tmp_path_factory):
    """`join_clips` without a path, giving a subject."""
    folder, numbers = tmp_path_factory.mktemp("reels"), count()
    return lambda *pieces, **how: subject(join_clips(folder / f"{next(numbers)}.mp4", pieces, **how))
