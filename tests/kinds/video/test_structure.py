"""Re-cuts, compilations, excerpts and very short clips."""

from dataclasses import replace

import numpy as np
import pytest
from clips import BLACK, footage, piece
from kinds.video.scenes import barred, cropped, ends, matches, the_copy
from pytest import approx

from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.fingerprint.fingerprint import Features, Fingerprint
from provena_desktop.model.match import Change, Kind


@pytest.fixture(scope="module")
def master(clip):
    return clip(1, 10)


def assert_copies(found, expected):
    assert [match.kind for match in found] == [Kind.COPY] * len(expected)
    assert [ends(match) for match in found] == [approx(each, abs=0.1) for each in expected]


def test_a_removed_middle(master, reel):
    recut = reel(piece(1, 3.12), piece(1, 3.2, start=6.8))
    assert_copies(matches(master, recut), [[0, 3.12, 0, 3.12], [6.8, 10, 3.12, 6.32]])


def test_reordered_shots(master, reel):
    recut = reel(piece(1, 3, start=6.4), piece(1, 3, start=0.6))
    assert_copies(matches(master, recut), [[0.6, 3.6, 3, 6], [6.4, 9.4, 0, 3]])


@pytest.mark.parametrize("filler", [1, 5], ids=["in a shorter video", "in a longer video"])
def test_a_repeated_shot(master, reel, filler):
    recut = reel(piece(1, 3, start=2), piece(2, filler), piece(1, 3, start=2))
    assert_copies(matches(master, recut), [[2, 5, 0, 3], [2, 5, 3 + filler, 6 + filler]])


def test_a_fixed_camera_s_removed_middle(clip, reel):
    scene = footage(2, fixed_camera=True)
    found = matches(clip(scene, 12), reel(piece(scene, 4), piece(scene, 4, start=8)))
    assert [match.kind for match in found] == [Kind.COPY] * 2
    assert [ends(match) for match in found] == [approx([0, 4, 0, 4], abs=0.3), approx([8, 12, 4, 8], abs=0.3)]


def test_a_compilation_whose_bars_change_from_shot_to_shot(master, clip, reel):
    square = cropped(9 / 16, 1)
    compilation = reel(
        piece(2, 3.2, start=1, edit=lambda pixels, time: barred(320, 240)(square(pixels, time), time)),
        piece(1, 3.2, start=4.4, edit=barred(320, 240)),
    )
    assert_copies(matches(master, compilation), [[4.4, 7.6, 3.2, 6.4]])
    assert_copies(matches(clip(2, 5, edit=square), compilation), [[1, 4.2, 0, 3.2]])
    assert the_copy(master, compilation).a.edits == set()


def test_episodes_share_only_their_intro(reel):
    match = the_copy(reel(piece(1, 3), piece(2, 3)), reel(piece(1, 3), piece(3, 4)))
    assert ends(match) == approx([0, 3, 0, 3], abs=0.05)
    assert Change.TRIMMED in match.changes - match.a.edits - match.b.edits


def test_a_copy_that_starts_on_black(master, reel):
    match = the_copy(master, reel(piece(BLACK, 1.4), piece(1, 10)))
    assert ends(match) == approx([0, 10, 1.4, 11.4], abs=0.05)
    assert match.changes == {Change.TRIMMED, Change.RE_ENCODED}
    assert Change.TRIMMED not in match.a.edits


def end_to_end(videos):
    """The fingerprint of videos that follow each other, as decoding hours of footage would take too long."""
    prints = [video.fingerprint for video in videos]
    starts = np.cumsum([0, *(video.facts.seconds for video in videos)])
    firsts = np.cumsum([0, *(len(each.times) for each in prints)])
    columns = {name: [getattr(each.features, name) for each in prints] for name in vars(prints[0].features)}
    columns["view_samples"] = [each + int(first) for each, first in zip(columns["view_samples"], firsts, strict=False)]
    features = Features(**{name: np.concatenate(parts) for name, parts in columns.items()})
    features.cuts[firsts[1:-1]] = True
    times = np.concatenate([each.times + start for each, start in zip(prints, starts, strict=False)], dtype="f4")
    hashes = np.concatenate([each.hashes for each in prints])
    quality = np.concatenate([each.quality for each in prints])
    return Subject(
        0, videos[0].facts._replace(seconds=float(starts[-1])), Fingerprint(times, hashes, quality, features)
    )


@pytest.mark.parametrize("fixed_camera", [False, True])
def test_three_seconds_are_found_in_two_hours(clip, fixed_camera):
    scene = footage(2, fixed_camera)
    filler = clip(scene, 10, start=200)
    hours = end_to_end([filler] * 500 + [clip(scene, 10)] + [filler] * 219)
    assert ends(the_copy(clip(scene, 3, start=4.12), hours)) == approx([0, 3, 5004.12, 5007.12], abs=0.1)


def test_a_very_short_clip_is_compared_whole(clip):
    short = clip(1, 1.2)
    assert ends(the_copy(short, clip(1, 1.2, size=(160, 90)))) == approx([0, 1.2, 0, 1.2], abs=0.05)
    assert matches(short, clip(2, 1.2)) == []


def test_a_glimpse_is_too_short_to_be_a_match(master, reel):
    assert matches(master, reel(piece(2, 2), piece(1, 1.2, start=3), piece(3, 2))) == []


def test_ids_do_not_change_the_result(master, reel):
    recut = reel(piece(1, 3, start=6.4), piece(1, 3, start=0.6))
    renamed = matches(replace(recut, content=master.content), replace(master, content=recut.content))
    assert sorted(ends(match.swapped) for match in renamed) == [ends(match) for match in matches(master, recut)]
