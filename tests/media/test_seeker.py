import random
from contextlib import closing

import numpy as np
import pytest
from clips import make_clip

from provena_desktop.media.reader import Reader
from provena_desktop.media.seeker import Seeker


@pytest.mark.parametrize("name", ["clip.mp4", "clip.mkv", "clip.ts"])
def test_any_time_in_any_order_gives_the_picture_that_decoding_from_the_start_does(tmp_path, name):
    path = make_clip(tmp_path / name, 1, seconds=7, size=(96, 54))
    with Reader(path) as reader:
        pictures = [picture.luma(96, 54) for picture in reader.pictures()]
    frames = [*random.Random(1).sample(range(len(pictures)), 25), *range(53, 45, -1), 0, len(pictures) - 1]
    with closing(Seeker(path)) as seeker:
        for frame in frames:
            assert np.array_equal(seeker.picture_at((frame + 0.5) / 25).luma(96, 54), pictures[frame]), frame
        assert np.array_equal(seeker.picture_at(99).luma(96, 54), pictures[-1])


def test_a_stale_request_stops_at_the_key_frame(tmp_path):
    with closing(Seeker(make_clip(tmp_path / "clip.mp4", 1, size=(96, 54)))) as seeker:
        assert seeker.picture_at(5.5, is_stale=lambda: True).time == pytest.approx(4)
        assert seeker.picture_at(5.5).time == pytest.approx(5.48)
