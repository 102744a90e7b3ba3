import random
from contextlib import closing

import numpy as np
import pytest
from clips import make_clip
from recordings import make_recording, music

from provena_desktop.media.recordings.soundtrack import RATE, Soundtrack, loudness
from provena_desktop.model.content import Facts
from provena_desktop.model.errors import Unreadable


def assert_any_order_is_like_the_first(path, facts):
    with closing(Soundtrack(path, facts)) as sound:
        whole = sound.read(0, 6 * RATE)
        for start in [*random.Random(1).sample(range(5 * RATE), 5), 0]:
            wanted = whole[start : start + RATE // 2]
            assert np.abs(sound.read(start, RATE // 2) - wanted).mean() < np.abs(wanted).mean() / 10, start
        assert whole[-RATE // 10 : -RATE // 20].any()
        assert not sound.read(60 * RATE, 100).any()


@pytest.mark.parametrize("name", ["a.flac", "a.mp3", "a.opus", "a.m4a"])
@pytest.mark.parametrize("is_seekable", [True, False])
def test_any_time_in_any_order_gives_the_sound_that_decoding_from_the_start_does(tmp_path, name, is_seekable):
    path = make_recording(tmp_path / name, music(1, 6)[:1])
    assert_any_order_is_like_the_first(path, Facts(seekable=is_seekable))


def test_a_video_is_heard_as_a_recording_is(tmp_path):
    assert_any_order_is_like_the_first(make_clip(tmp_path / "a.mp4", 1, size=(96, 54), sound=1), Facts(width=96))


def test_a_clip_with_no_sound_is_refused(tmp_path):
    with pytest.raises(Unreadable, match="none of its sound"):
        Soundtrack(make_clip(tmp_path / "clip.mp4", 1, seconds=1, size=(96, 54)), Facts(width=96))


def test_loudness_is_that_of_the_standard():
    tone = np.sin(np.arange(RATE) * 2 * np.pi * 1000 / RATE).astype(np.float32)[:, None].repeat(2, axis=1)
    assert loudness(tone * np.float32(10 ** (-23 / 20))) == pytest.approx(-23, abs=0.1)
    assert loudness(tone * 0) is None
