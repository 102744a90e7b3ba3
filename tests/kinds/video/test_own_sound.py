import numpy as np
import pytest
from clips import footage, piece
from kinds.video.scenes import subject, the_copy

from provena_desktop.media.writer import SOUND_RATE, Encoding, write_video

SMALL = {"size": (160, 90), "rate": 12.5}


@pytest.fixture(scope="module")
def master(clip):
    return clip(1, sound=1, **SMALL)


def own_sounds(a, b):
    match = the_copy(a, b)
    return match.a.own_sound, match.b.own_sound


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ({"sound": 1, "crf": 30, "sound_codec": "libopus"}, (False, False)),
        ({"sound": 1, "start": 1.36, "seconds": 3.6}, (False, False)),
        ({"sound": 2}, (True, True)),
        ({}, (True, False)),
        ({"sound": [1, 2]}, (False, True)),
        ({"sound": [2, 1]}, (False, True)),
    ],
    ids=["re-encoded", "trimmed", "other music", "silent", "a second track", "a first track"],
)
def test_sound_that_the_other_side_lacks(master, clip, how, expected):
    assert own_sounds(master, clip(1, **how, **SMALL)) == expected


def test_a_muted_stretch(master, reel):
    muted = reel(piece(1, 2.4, sound=1), piece(1, 1.2, start=2.4), piece(1, 2.4, start=3.6, sound=1), **SMALL)
    assert own_sounds(master, muted)[0]  # the other side may count too, as its sudden silence clicks


def test_volume_does_not_count_but_a_voice_over_does(tmp_path):
    def with_sound(name, samples):
        pictures = (footage(1)(frame / 10, 160, 90) for frame in range(50))
        write_video(tmp_path / name, pictures, Encoding(rate=10), [samples.astype(np.float32)])
        return subject(tmp_path / name)

    times = np.arange(5 * SOUND_RATE) / SOUND_RATE
    street = np.random.default_rng(1).normal(0, 0.05, len(times)) * (1.2 + np.sin(5 * times))
    voice = 0.2 * np.sin(2 * np.pi * 300 * times) * (np.abs(times - 2.5) < 0.5)
    plain = with_sound("plain.mp4", street)
    assert own_sounds(plain, with_sound("quiet.mp4", street / 4)) == (False, False)
    assert own_sounds(plain, with_sound("voiced.mp4", street + voice))[1]
