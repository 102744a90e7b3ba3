"""A video that plays inside another, or beside it, is found where it is, and neither is dropped for the other."""

from dataclasses import replace

import numpy as np
import pytest
from clips import footage, make_clip, resized, still, title
from hypothesis import given, settings
from hypothesis import strategies as st
from kinds.video.scenes import barred, blurred, ends, matches, the_copy
from pytest import approx

from provena_desktop.kinds.video.describe.covering import shows_small
from provena_desktop.kinds.video.explain import explain
from provena_desktop.kinds.video.fingerprint.boxes import Edges, crossings_of
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.model.errors import DamagedFingerprint
from provena_desktop.model.framing import WHOLE, Rect
from provena_desktop.model.match import Change, Kind
from provena_desktop.model.thresholds import Thresholds

SMALL = {"rate": 12}
CORNER = Rect(0.6, 0.55, 0.95, 0.9)


def showing(source, area, start=0, end=float("inf"), skipped=0, border=0):
    """An edit that plays footage in a part of the frame."""

    def edit(pixels, time):
        if start <= time < end:
            left, top, right, bottom = np.round(area * np.tile(pixels.shape[1::-1], 2)).astype(int)
            pixels = pixels.copy()
            pixels[top - border : bottom + border, left - border : right + border] = 255
            pixels[top:bottom, left:right] = resized(
                source(time - start + skipped, 320, 180), right - left, bottom - top
            )
        return pixels

    return edit


@pytest.fixture(scope="module")
def shown(clip):
    return clip(1, 5, **SMALL)


@pytest.fixture(scope="module")
def behind(clip):
    return clip(2, 5, **SMALL)


@pytest.fixture(scope="module")
def host(clip):
    return clip(2, 5, edit=showing(footage(1), CORNER, border=2), **SMALL)


def test_an_inset_is_a_copy_with_its_place(host, shown):
    match = the_copy(host, shown)
    assert ends(match) == approx([0, 5, 0, 5], abs=0.1)
    assert [*match.framing.a, *match.framing.b] == approx([*CORNER, *WHOLE], abs=0.02)
    assert Change.INSET in match.a.edits and not match.b.edits and match.detail > 2
    assert the_copy(shown, host).a == match.b
    assert explain(host, shown, Thresholds()).matches == (match,)


def test_an_inset_may_come_and_go_on_a_still_host(clip, shown):
    area = Rect(0.2, 0.2, 0.6, 0.6)
    match = the_copy(clip(still(2), 7, edit=showing(footage(1), area, 2.5, 5.5, skipped=1), **SMALL), shown)
    assert ends(match) == approx([2.5, 5.5, 1, 4], abs=0.3)
    assert match.framing.a == approx(area, abs=0.02)


def test_each_of_two_clips_side_by_side_is_found(clip, shown, behind):
    def beside(time, width, height):
        return np.hstack([footage(seed)(time, width // 2, height) for seed in (1, 2)])

    both = clip(beside, 4, size=(640, 180), **SMALL)
    for half, area in (shown, Rect(0, 0, 0.5, 1)), (behind, Rect(0.5, 0, 1, 1)):
        match = the_copy(both, half)
        assert Change.INSET in match.a.edits and not match.b.edits
        assert match.framing.a == approx(area, abs=0.02)


@pytest.mark.parametrize("is_noticed", [True, False])
def test_an_inset_is_not_taken_for_a_logo_on_what_is_behind_it(host, behind, is_noticed):
    host = host if is_noticed else replace(host, fingerprint=replace(host.fingerprint, insets=()))
    match = the_copy(host, behind)
    assert match.is_inset or Change.OVERLAY in match.changes - match.a.edits
    assert match.is_inset or not is_noticed


@pytest.mark.parametrize(
    ("shared", "shrinking", "is_host"),
    [(CORNER, 2.8, True), (Rect(0, 0, 0.5, 1), 2, True), (CORNER, 1, False), (Rect(0.34, 0, 0.66, 1), 1.8, False)],
)
def test_a_clip_that_is_shown_small_is_no_crop_of_its_host(shared, shrinking, is_host):
    assert shows_small(shared, shrinking) == is_host


def test_a_fingerprint_keeps_its_insets_and_refuses_one_that_overruns(host, shown):
    whole = host.fingerprint
    assert whole.insets and not shown.fingerprint.insets
    assert Fingerprint.unpack(whole.pack()).pack() == whole.pack()
    with pytest.raises(DamagedFingerprint):
        Fingerprint.unpack(replace(whole, insets=(whole.insets[0]._replace(first=19),)).pack())


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(1, 900), st.integers(1, 70)), min_size=1, max_size=3), st.integers(0, 9))
def test_boxes_lie_within_pictures_of_any_sizes(sizes, seed):
    chance = np.random.default_rng(seed)
    looks = [crossings_of(chance.integers(0, 256, size, np.uint8)) for size in sizes for _ in range(2)]
    assert all(box.clipped(WHOLE) == box and box.area > 0 for box in Edges(looks).boxes())
    assert Edges(looks).enclose(CORNER) in (True, False)


@pytest.mark.slow
def test_another_moment_of_a_fixed_camera_is_no_copy_as_an_inset(clip):
    camera = footage(3, fixed_camera=True)
    later = clip(2, 5, edit=showing(camera, CORNER, skipped=60), **SMALL)
    assert later.fingerprint.insets
    assert Kind.COPY not in {match.kind for match in matches(later, clip(camera, 5, **SMALL))}


@pytest.mark.slow
def test_a_picture_in_blurred_fill_or_under_a_caption_is_no_inset(clip, shown):
    filled = clip(1, 5, edit=barred(180, 320, blurred), **SMALL)
    assert Change.BARS in the_copy(filled, shown).a.edits
    assert not the_copy(filled, shown).is_inset
    assert not the_copy(clip(1, 5, edit=title("WAIT FOR IT", down=0.85, size=0.12), **SMALL), shown).is_inset


@pytest.mark.slow
def test_a_scan_lists_an_inset_and_no_file_can_go_for_it(desk):
    desk.put("clip.mp4", 1, **SMALL)
    desk.put("behind.mp4", 2, **SMALL)
    make_clip(desk / "host.mp4", 2, 4, edit=showing(footage(1), CORNER), **SMALL)
    desk.scan()
    assert {(frozenset(names), kind) for *names, kind in desk.pairs()} == {
        (frozenset({"host.mp4", other}), "copy") for other in ("clip.mp4", "behind.mp4")
    }
    assert {row["tier"] for row in desk.rows("groups")} == {"overlaps"}
    assert not desk.suggested("edited")
    total = desk.rows("report")[-1]
    assert (total["reclaimable_bytes"], total["duplicate_seconds"]) == (0, 0)
    before = desk.on_disk()
    for dropped in ["host.mp4"], ["clip.mp4", "behind.mp4"]:
        desk.mark("keep", *before)
        desk.mark("drop", *dropped)
        desk.apply(status=1)
        assert desk.on_disk() == before
