"""What decoding makes of the matches that sketches leave in doubt."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from clips import footage, join_clips, lettered, make_clip, piece, resized, still
from edit_lists import Edit, with_edits
from kinds.video.scenes import ends, interview, matches, subject
from remux import remux

from provena_desktop.kinds.video.compare import settle
from provena_desktop.kinds.video.settle.windows import windows
from provena_desktop.kinds.video.verify.walk import find_differences
from provena_desktop.model.groups.near_misses import is_near_miss
from provena_desktop.model.match import Kind, Rule, in_time_order
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

SMALL = {"size": (160, 90)}
LECTURE = {"rate": 5, **SMALL}


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("films"), count()
    return lambda *what, **how: make_clip(folder / f"{next(numbers)}.mp4", *what, **how)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def settled(a, b, beat=lambda: None):
    found = in_time_order(each.described() for each in settle(subject(a), subject(b), (a, b), Thresholds(), beat))
    assert not any(map(is_near_miss, found))
    return found


def kinds(found):
    return {match.kind for match in found}


def juggling(seed):
    """A fixed scene in which a few balls fly about, too fast for four samples a second to follow."""
    scene, paces = footage(3)(0, 160, 90), np.random.default_rng(seed).uniform(3, 8, (4, 2))

    def picture(time, width, height):
        pixels = scene.copy()
        for x, y in ((0.45 + 0.4 * np.sin(paces * time + paces**2)) * (width, height)).astype(int):
            pixels[y : y + 8, x : x + 8] = 240
        return pixels

    return picture


def slide(small_print, since=0):
    """A slide of 960 by 540 whose last line is `small_print` from a second on."""
    blank = resized(lettered(np.full((135, 240, 3), 90, np.uint8), "THE YEAR", down=0.2, band=False), 960, 540)
    blank[300:400, 200:500] = footage(4)(0, 300, 100)
    usual, own = (lettered(blank, words, down=0.9, size=0.02, band=False) for words in ("TOTAL 1380", small_print))
    return lambda time, width, height: own if time >= since else usual


def test_a_trim_that_starts_between_the_samples_of_fast_motion_is_a_copy(film):
    whole, trim = film(juggling(1), 5, **SMALL), film(juggling(1), 3, start=1.12, crf=28, **SMALL)
    assert kinds(matches(subject(trim), subject(whole))) == {Kind.SIMILAR}
    (match,) = settled(trim, whole)
    assert (match.rule, ends(match)) == (Rule.FRAMES_AGREE, pytest.approx([0, 3, 1.12, 4.12], abs=0.01))
    assert settled(whole, trim)[0].b.span == match.a.span
    assert kinds(settled(film(juggling(2), 3, **SMALL), whole)) == {Kind.SIMILAR}


@pytest.mark.slow
def test_another_sitting_stays_similar_under_the_same_sound(film):
    first, second = (film(interview(seed), 3, sound=1, rate=12, **SMALL) for seed in (1, 2))
    assert {match.rule for match in settled(first, second)} == {Rule.FRAMES_DIFFER}


@pytest.fixture(scope="module")
def lecture(film):
    return film(still(1), 12, sound=1, **LECTURE)


@pytest.mark.parametrize(("start", "seconds"), [(5.37, 4), slow(0, 12), slow(8, 8)])
def test_still_footage_is_a_copy_where_its_sound_is_the_same(film, lecture, start, seconds):
    copy = film(still(1), seconds, start=start, sound=1, crf=30, **LECTURE)
    (match,) = settled(copy, lecture)
    shared = min(seconds, 12 - start)
    assert (match.rule, ends(match)) == (
        Rule.STILL_SAME_SOUND,
        pytest.approx([0, shared, start, start + shared], abs=0.1),
    )
    assert not match.a.own_sound
    assert find_differences(copy, lecture, match) == []


@pytest.mark.parametrize("how", [{"start": 40, "sound": 1}, slow({"crf": 30})])
def test_another_moment_of_still_footage_is_no_copy_nor_is_a_silent_one(film, lecture, how):
    assert kinds(settled(film(still(1), 12, **how, **LECTURE), lecture)) == {Kind.SIMILAR}


@pytest.mark.slow
def test_a_still_copy_ends_where_its_sound_parts(lecture, tmp_path):
    pieces = piece(still(1), 6, sound=1), piece(still(1), 6, sound=2)
    found = settled(join_clips(tmp_path / "recut.mp4", pieces, crf=30, **LECTURE), lecture)
    (copy,) = [match for match in found if match.kind is Kind.COPY]
    assert ends(copy) == pytest.approx([0, 6, 0, 6], abs=0.6)


def test_a_lossless_cut_of_silent_still_footage_is_a_copy_by_its_bytes(film, tmp_path):
    def grainy(pixels, time):
        return pixels // 2 + np.random.default_rng(round(time * 5)).integers(0, 3, (90, 160, 1), np.uint8)

    whole = film(still(1), 12, edit=grainy, options={"g": "11", "bf": "0"}, crf=18, **LECTURE)
    cut = remux(whole, tmp_path / "cut.mkv", lambda time: time - 4.4, lambda kind, time: 4.39 < time < 8.79)
    (match,) = settled(cut, whole)
    assert (match.rule, ends(match)) == (Rule.SAME_STREAMS, pytest.approx([0, 4.4, 4.4, 8.8], abs=0.01))


def test_two_slides_under_the_same_music_stay_apart_for_one_digit(film):
    first = film(slide("TOTAL 1380"), 2, sound=1, rate=2)
    assert kinds(settled(film(slide("TOTAL 1380"), 2, sound=1, rate=2, crf=28), first)) == {Kind.COPY}
    assert {match.rule for match in settled(film(slide("TOTAL 1330"), 2, sound=1, rate=2), first)} == {
        Rule.FRAMES_DIFFER
    }


@pytest.mark.slow
def test_a_digit_that_changes_between_the_scans_frames_is_seen_before_a_move(film):
    kept = film(slide("TOTAL 1380"), 3, sound=1, rate=4, crf=20)
    same, other = (film(slide(words, 1.5), 3, sound=1, rate=4, crf=26) for words in ("TOTAL 1380", "TOTAL 1330"))
    (match,) = settled(same, kept)
    assert find_differences(same, kept, match) == []
    for rule in Rule.STILL_SAME_SOUND, Rule.MOTION_AGREES:
        (difference,) = find_differences(other, kept, replace(match, rule=rule))
        assert difference.span.start > 1
        assert difference.area.top > 0.8


def test_silent_title_cards_are_placed_by_their_cut(tmp_path):
    def cards(name, first, seeds, **how):
        pieces = piece(still(seeds[0]), first), piece(still(seeds[1]), 1.2)
        return join_clips(tmp_path / name, pieces, options={"preset": "veryfast"}, **how, **LECTURE)

    whole = cards("whole.mp4", 5, (1, 2), crf=16)
    (match,) = settled(cards("trim.mp4", 2.2, (1, 2), crf=20), whole)
    assert (match.rule, ends(match)) == (Rule.FRAMES_AGREE, pytest.approx([0, 3.4, 2.8, 6.2], abs=0.01))


@pytest.mark.slow
def test_a_long_pair_is_read_no_more_than_a_short_one(film):
    def reads(seconds):
        beats, how = count(), {"sound": 1, "options": {"g": "4"}, "rate": 2, "size": (96, 54)}
        found = settled(film(still(1), seconds, **how), film(still(1), seconds, crf=30, **how), lambda: next(beats))
        assert [match.rule for match in found] == [Rule.STILL_SAME_SOUND]
        return next(beats)

    assert reads(90) < 1.25 * reads(45)  # both are longer than the opening whose packets are compared


def test_windows_lie_within_their_span_and_the_liveliest_goes_first():
    times = np.arange(0, 100, 0.25)
    found = windows(Span(10, 70), times, np.where(np.abs(times - 61) < 1, 9.0, 1.0))
    assert len(found) == 3
    assert found[0].holds(61)
    assert all(window.start >= 10 and window.end <= 70 for window in found)


@pytest.mark.parametrize("frames", [2, slow(12)])
def test_a_clip_of_a_few_frames_has_one_match_with_its_re_encode(film, frames):
    (match,) = settled(*(film(juggling(1), frames / 25, crf=crf, **SMALL) for crf in (18, 26)))
    assert (match.kind, ends(match)) == (Kind.COPY, pytest.approx([0, frames / 25] * 2))


@pytest.mark.parametrize(("seconds", "wait"), [(1, 0.4), (1, 3)])
def test_a_re_encode_that_fills_an_empty_edit_with_the_first_picture_is_a_copy(film, tmp_path, seconds, wait):
    late = with_edits(film(1, seconds, **SMALL), tmp_path / "late.mp4", [Edit(wait), Edit(seconds, 0)])
    filled = join_clips(tmp_path / "filled.mp4", [piece(still(1), wait), piece(1, seconds)], crf=26, **SMALL)
    (match,) = settled(late, filled)
    assert (match.kind, ends(match)) == (Kind.COPY, pytest.approx([0, seconds, wait, wait + seconds], abs=0.05))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "shown"),
    [
        ([Edit(1), Edit(1), Edit(1, 1.2)], [(1.2, 1)]),
        ([Edit(1, 2), Edit(1, 0.4)], [(2, 1), (0.4, 1)]),
    ],
)
def test_an_edit_list_is_matched_as_it_plays(film, tmp_path, edits, shown):
    edited = with_edits(film(1, 3, **SMALL), tmp_path / "edited.mp4", edits)
    pieces = [piece(1, seconds, start=start) for start, seconds in shown]
    (match,) = settled(edited, join_clips(tmp_path / "played.mp4", pieces, crf=26, **SMALL))
    total = sum(seconds for _, seconds in shown)
    assert (match.kind, ends(match)) == (Kind.COPY, pytest.approx([0, total] * 2, abs=0.1))
