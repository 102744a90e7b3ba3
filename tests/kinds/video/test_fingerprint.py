import numpy as np
import pdqhash
import pytest
from clips import BLACK, flat, footage, join_clips, make_clip, piece
from pytest import approx

from provena_desktop.kinds.video.fingerprint import views
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.video.fingerprint.sketch import coarsened
from provena_desktop.kinds.video.fingerprint.take import take_fingerprint


def fingerprint_of(path, **how):
    return Fingerprint.unpack(take_fingerprint(path, **how).fingerprint)


@pytest.mark.parametrize("rate", [1, 5, 24000 / 1001, 25, 60])
def test_there_are_four_samples_a_second_at_any_frame_rate(tmp_path, rate):
    times = fingerprint_of(make_clip(tmp_path / "clip.mp4", footage(1, True), 4, rate=rate, size=(160, 90))).times
    assert times == approx(np.arange(len(times)) / 4, abs=min(1 / rate, 0.25))
    assert len(times) in (16, 17)


def test_the_sampling_rate_can_be_set(tmp_path):
    assert len(fingerprint_of(make_clip(tmp_path / "clip.mp4", 1, 3, size=(160, 90)), rate=8).times) == 24


def test_a_very_short_clip_is_sampled_more_densely(tmp_path):
    assert len(fingerprint_of(make_clip(tmp_path / "clip.mp4", 1, 1)).times) == 16


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".ts"])
def test_progress_rises_through_the_file(tmp_path, suffix):
    shares = []
    take_fingerprint(make_clip(tmp_path / f"clip{suffix}", 1, 4, size=(160, 90), sound=1), on_packet=shares.append)
    assert shares == sorted(shares)
    assert 0.3 < shares[len(shares) // 2] < 0.8 < shares[-1] <= 1


@pytest.mark.parametrize("storing", [{}, {"codec": "libx265"}, {"rate": 10}], ids=str)
def test_threads_do_not_change_the_fingerprint(tmp_path, storing):
    path = join_clips(tmp_path / "reel.mp4", [piece(1, 1.7, sound=1), piece(2, 2)], size=(160, 90), **storing)
    assert take_fingerprint(path, threads=8) == take_fingerprint(path)


def test_asking_for_hardware_gives_the_same_video_with_or_without_a_device(tmp_path):
    path = make_clip(tmp_path / "clip.mp4", 1, 3, rotation=90)
    assert take_fingerprint(path, hardware=True).facts == take_fingerprint(path).facts


def test_a_cut_gets_a_sample_and_motion_does_not(tmp_path):
    path = join_clips(tmp_path / "reel.mp4", [piece(1, 1.6), piece(2, 1.28), piece(3, 1)], options={"bf": "0"})
    fingerprint = fingerprint_of(path)
    assert fingerprint.times[fingerprint.features.cuts] == approx([1.6, 2.88])


def test_blank_means_flat_and_silent(tmp_path):
    pieces = [piece(BLACK, 1), piece(1, 1), piece(flat(200), 1), piece(1, 1), piece(BLACK, 2, sound=1)]
    facts = take_fingerprint(join_clips(tmp_path / "reel.mp4", pieces)).facts
    assert [list(span) for span in facts.blank if span.seconds > 0.2] == [
        approx([0, 1], abs=0.1),
        approx([2, 3], abs=0.1),
    ]
    assert facts.audible


def test_hashes_are_close_to_pdq_of_the_full_frame(tmp_path):
    fingerprint = fingerprint_of(make_clip(tmp_path / "clip.mp4", 1, 3, size=(640, 360), rate=4, crf=14))
    distances = [
        np.count_nonzero(np.unpackbits(ours) != pdqhash.compute(footage(1)(float(time), 640, 360))[0])
        for time, ours in zip(fingerprint.times, fingerprint.hashes, strict=True)
    ]
    assert max(distances) <= 20


def test_a_view_of_the_whole_frame_hashes_like_pdq():
    luma = np.ascontiguousarray(footage(1)(0, views.SIDE, views.SIDE)[..., 1])
    framed = np.pad(luma[::2], ((32, 32), (0, 0)))
    assert views.find_bars(framed) == (0, 32)
    picture = dict(views.hash_views(framed, 0, views.picture_area((0, 32)), 1.0))[views.View.PICTURE]
    whole, _ = views.hash_frame(luma)
    assert (int.from_bytes(picture) ^ int.from_bytes(whole)).bit_count() <= 31


def test_packing_loses_nothing(tmp_path):
    packed = take_fingerprint(join_clips(tmp_path / "reel.mp4", [piece(1, 2, sound=1), piece(2, 2)])).fingerprint
    fingerprint = Fingerprint.unpack(packed)
    fingerprint.features.sketches[3:5] = np.random.default_rng(1).choice([0, 255], (2, 32, 32))
    again = Fingerprint.unpack(fingerprint.pack())
    assert again.pack()[:3] == packed[:3]
    for name, array in vars(fingerprint.features).items():
        assert array.size
        np.testing.assert_array_equal(getattr(again.features, name), array, strict=True)


@pytest.mark.parametrize("seed", range(5))
def test_a_coarse_sketch_stays_close_and_a_fade_stays_exact(seed):
    previous, sketch = np.random.default_rng(seed).integers(0, 256, (2, 32, 32), np.uint8)
    assert np.abs(coarsened(sketch, previous).astype(int) - sketch).max() < 6
    faded = (previous * 0.7).round().astype(np.uint8)
    np.testing.assert_array_equal(coarsened(faded, previous), faded)
