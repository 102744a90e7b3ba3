"""Videos that look alike, or open alike, and share no footage."""

import numpy as np
import pytest
from clips import BLACK, footage, piece
from kinds.video.scenes import (
    barred,
    colour_bars,
    cropped,
    interview,
    matches,
    screen_recording,
    several,
    slide_talk,
    toned,
)

from provena_desktop.index import segments
from provena_desktop.kinds.video.fingerprint.rhythm import hash_rhythm
from provena_desktop.kinds.video.indexing import index_rows
from provena_desktop.model.match import Kind, Rule


def fading(pixels, time):
    return (pixels * np.float32(min(time / 2.5, 1))).astype(np.uint8)


@pytest.mark.parametrize(
    "opening",
    [
        [piece(BLACK, 3)],
        [piece(colour_bars, 3)],
        [piece(colour_bars, 3, edit=fading)],
        [piece(colour_bars, 2), piece(BLACK, 1)],
    ],
    ids=["black", "colour bars", "colour bars fading in", "colour bars, then black"],
)
def test_a_common_opening_is_no_match(reel, opening):
    assert matches(reel(*opening, piece(1, 2)), reel(*opening, piece(2, 2))) == []


def test_two_fades_are_no_match(clip):
    assert matches(clip(1, 4, edit=fading), clip(2, 4, edit=fading)) == []


def test_two_pillarboxed_portraits_are_no_match(clip):
    portrait = several(cropped(81 / 256, 1), barred(320, 180))
    assert matches(clip(1, 4, edit=portrait), clip(2, 4, edit=portrait)) == []


def test_another_moment_of_a_fixed_camera_is_similar(clip):
    scene = footage(2, fixed_camera=True)
    (match,) = matches(clip(scene), clip(scene, start=100))
    assert (match.kind, match.rule) == (Kind.SIMILAR, Rule.MOTION_DIFFERS)


@pytest.mark.parametrize("scene", [interview, screen_recording, slide_talk])
def test_two_takes_on_one_set_are_at_most_similar_though_each_has_copies(clip, scene):
    first = clip(scene(1), rate=12)
    assert all(match.kind is Kind.SIMILAR for match in matches(first, clip(scene(2), rate=12)))
    assert [match.kind for match in matches(first, clip(scene(1), rate=12, crf=28))] == [Kind.COPY]


def test_two_dark_clips_are_at_most_similar(clip):
    scene, dark = footage(2, fixed_camera=True), toned(lambda level: level * 0.08)
    first = clip(scene, edit=dark)
    assert all(match.kind is Kind.SIMILAR for match in matches(first, clip(scene, start=50, edit=dark)))
    assert matches(first, clip(3, edit=dark)) == []


@pytest.mark.slow
def test_unrelated_videos_with_like_spots_are_not_proposed(clip):
    videos = [clip(seed, 60, size=(128, 72), rate=4) for seed in range(20, 32)]
    segment = segments.sorted_segment(index_rows([(n, each.fingerprint) for n, each in enumerate(videos, 1)]), 1)
    assert segments.find_candidates(segment, segment, True, 1, lambda: None).tolist() == []


def test_a_crop_keeps_its_rhythm_and_another_sitting_has_its_own(clip):
    how = {"rate": 4, "size": (160, 90)}
    whole, crop, other, longer = (
        hash_rhythm(clip(interview(seed), seconds, edit=edit, **how).fingerprint)
        for seed, seconds, edit in ((1, 6, None), (1, 6, cropped(0.8, 0.8, 0.9, 0.2)), (2, 6, None), (1, 7, None))
    )
    gaps = [np.bitwise_count(whole ^ each).sum() for each in (crop, other, longer)]
    assert gaps[0] <= 28 < 56 < min(gaps[1:])
