import numpy as np
import pytest
from clips import BLACK, footage, join_clips, lettered, make_clip, piece, resized, still, title

from provena_desktop.kinds.video.verify.walk import find_differences
from provena_desktop.model.errors import Cancelled, Unreadable
from provena_desktop.model.framing import WHOLE, Framing, Rect, Turn
from provena_desktop.model.match import Change, Match, Rule, Side
from provena_desktop.model.spans import Span

SECONDS = 3
ALL = Span(0, SECONDS)
PATCH = Rect(0.6, 0.2, 0.75, 0.45)


def match(*edits, a=ALL, b=ALL, framing=Framing()):  # noqa: B008 (a tuple)
    """The edits were made to the dropped file."""
    changes = frozenset({Change.RE_ENCODED, *edits})
    return Match(Side(1, a, changes), Side(2, b), Rule.MOTION_AGREES, changes=changes, framing=framing)


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return make_clip(tmp_path_factory.mktemp("inspection") / "master.mp4", 1, SECONDS, crf=18)


@pytest.fixture
def copy(tmp_path):
    return lambda edit=None, seconds=SECONDS, **more: make_clip(tmp_path / "copy.mp4", 1, seconds, edit=edit, **more)


def patched(change, start=1, end=2):
    def edit(pixels, time):
        if start <= time < end:
            height, width = pixels.shape[:2]
            rows = slice(round(PATCH.top * height), round(PATCH.bottom * height))
            columns = slice(round(PATCH.left * width), round(PATCH.right * width))
            pixels[rows, columns] = change(pixels[rows, columns])
        return pixels

    return edit


def blurred(pixels):
    return resized(resized(pixels, 6, 6), pixels.shape[1], pixels.shape[0])


def graded(pixels, _time):
    return (255 * (pixels / np.float32(255)) ** np.float32(0.75) * np.float32([1, 0.92, 0.8])).astype(np.uint8)


def barred(pixels, _time):
    return np.pad(pixels, ((30, 30), (0, 0), (0, 0)))


def filled(pixels, _time):
    frame = resized(resized(pixels, 8, 6), 320, 240)
    frame[30:210] = pixels
    return frame


BETWEEN_BARS = Framing(Rect(0, 0.125, 1, 0.875))
EDITS = {
    "mirrored": (lambda pixels, _: pixels[:, ::-1], Change.MIRRORED, Framing(turn=Turn.MIRROR)),
    "rotated": (lambda pixels, _: np.rot90(pixels), Change.ROTATED, Framing(turn=Turn.TRANSPOSE | Turn.FLIP)),
    # The true crop is 0.1, 0.1, 0.85, 0.9.
    "cropped": (lambda pixels, _: pixels[18:162, 32:272], Change.CROPPED, Framing(b=Rect(0.11, 0.09, 0.845, 0.91))),
    "barred": (barred, Change.BARS, BETWEEN_BARS),
    "filled": (filled, Change.BARS, BETWEEN_BARS),
    "graded": (graded, Change.RECOLOURED, Framing()),
    "grey": (
        lambda pixels, _: (pixels @ np.float32([[0.3] * 3, [0.59] * 3, [0.11] * 3])).astype(np.uint8),
        Change.RECOLOURED,
        Framing(),
    ),
    "captioned": (lambda pixels, time: lettered(pixels, f"Part {time:.0f}", down=0.9), Change.OVERLAY, Framing()),
}


def assert_found(differences, span, area):
    (found,) = differences
    assert found.span == pytest.approx(span, abs=0.3)
    assert found.area.clipped(area).width > 0
    assert found.area.clipped(area).height > 0
    assert found.area.area < 3 * area.area + 0.01


@pytest.mark.parametrize("storing", [{}, {"size": (160, 90), "crf": 34}, {"codec": "mpeg4"}], ids=str)
def test_a_re_encode_passes(master, copy, storing):
    assert find_differences(copy(**storing), master, match()) == []


def test_a_trim_passes_though_the_match_is_a_few_frames_out(master, copy):
    trim = copy(start=0.6, seconds=2)
    assert find_differences(trim, master, match(Change.TRIMMED, a=Span(0, 2), b=Span(0.72, 2.68))) == []


@pytest.mark.parametrize("name", EDITS)
def test_a_listed_edit_passes(master, copy, name):
    edit, change, framing = EDITS[name]
    assert find_differences(copy(edit), master, match(change, framing=framing)) == []


@pytest.mark.parametrize("name", ["graded", "grey", "captioned"])
def test_an_edit_that_is_not_listed_is_a_difference(master, copy, name):
    (found,) = find_differences(copy(EDITS[name][0]), master, match())
    assert found.span == pytest.approx(ALL, abs=0.1)


def test_either_file_may_have_the_lower_frame_rate(master, copy):
    def sampled(time, width, height):
        return footage(1)(round(time * 25) / 25, width, height)

    sparse = make_clip(master.with_name("sparse.mp4"), sampled, SECONDS, rate=10)
    assert find_differences(sparse, master, match(Change.FRAME_RATE)) == []
    assert find_differences(master, sparse, match(Change.FRAME_RATE)) == []


def test_another_speed_passes(master, copy):
    assert find_differences(copy(speed=2, seconds=1.5), master, match(Change.SPEED, a=Span(0, 1.5))) == []


@pytest.mark.parametrize("source", [1, still(1)], ids=["moving", "still"])
def test_one_corrected_letter_is_found(tmp_path, source):
    right = make_clip(tmp_path / "right.mp4", source, SECONDS, edit=title("MEET", 1, 2))
    same = make_clip(tmp_path / "same.mp4", source, SECONDS, edit=title("MEET", 1, 2), crf=30)
    wrong = make_clip(tmp_path / "wrong.mp4", source, SECONDS, edit=title("MEAT", 1, 2), crf=30)
    assert find_differences(same, right, match()) == []
    assert_found(find_differences(wrong, right, match()), Span(1, 2), Rect(0.5, 0.45, 0.55, 0.55))


@pytest.mark.parametrize("change", [blurred, lambda pixels: pixels[..., ::-1].copy()], ids=["blur", "colour"])
def test_a_local_change_is_found_in_either_file(master, copy, change):
    changed = copy(patched(change))
    assert_found(find_differences(changed, master, match()), Span(1, 2), PATCH)
    assert_found(find_differences(master, changed, match()), Span(1, 2), PATCH)


@pytest.mark.parametrize("source", [1, still(1)], ids=["moving", "still"])
def test_two_replaced_frames_are_found_in_either_file(tmp_path, source):
    whole = make_clip(tmp_path / "whole.mp4", source, SECONDS)
    pieces = [piece(source, 1.2), piece(2, 0.08), piece(source, 1.72, start=1.28)]
    replaced = join_clips(tmp_path / "replaced.mp4", pieces)
    assert_found(find_differences(replaced, whole, match()), Span(1.2, 1.28), WHOLE)
    assert_found(find_differences(whole, replaced, match()), Span(1.2, 1.28), WHOLE)


def test_a_place_is_given_in_the_dropped_frame_through_several_edits(master, copy):
    def edit(pixels, time):
        return barred(graded(patched(blurred)(pixels, time), time)[:, ::-1], time)

    listed = match(Change.MIRRORED, Change.BARS, Change.RECOLOURED, framing=BETWEEN_BARS._replace(turn=Turn.MIRROR))
    place = BETWEEN_BARS.a.part(PATCH.turned(Turn.MIRROR))
    assert_found(find_differences(copy(edit), master, listed), Span(1, 2), place)


def test_an_overlay_does_not_explain_a_passing_title(master, copy):
    def edit(pixels, time):
        return title("DAY 2", 1, 2, down=0.3, band=False)(lettered(pixels, "LIVE", down=0.9), time)

    assert_found(find_differences(copy(edit), master, match(Change.OVERLAY)), Span(1, 2), Rect(0.4, 0.25, 0.6, 0.35))


def test_an_overlay_in_the_kept_file_explains_nothing(master, copy):
    captioned = copy(title("LIVE", down=0.9))
    assert_found(find_differences(master, captioned, match(Change.OVERLAY).seen_from(2)), ALL, Rect(0, 0.84, 1, 0.96))


def test_a_title_in_the_bars_is_found(master, copy):
    titled = copy(lambda pixels, time: title("THE END", 1, 2, down=0.95)(barred(pixels, time), time))
    listed = match(Change.BARS, framing=BETWEEN_BARS)
    assert_found(find_differences(titled, master, listed), Span(1, 2), Rect(0.3, 0.9, 0.7, 1))


def test_a_match_may_overshoot_a_cut_by_a_frame_or_two(master, tmp_path):
    reel = join_clips(tmp_path / "reel.mp4", [piece(2, 1), piece(1, 2, start=0.4), piece(BLACK, 1)])
    assert find_differences(reel, master, match(a=Span(0.92, 3.08), b=Span(0.32, 2.48))) == []
    assert find_differences(reel, master, match(a=Span(0.92, 3.6), b=Span(0.32, 3))) != []


@pytest.mark.parametrize("suffix", [".mp4", ".ts"])
def test_a_match_late_in_a_file_is_reached_without_decoding_all_before_it(tmp_path, suffix):
    long = join_clips(tmp_path / f"long{suffix}", [piece(BLACK, 60), piece(1, 2)], size=(96, 54))
    short = make_clip(tmp_path / "short.mp4", 1, 2, size=(96, 54))
    decoded = []
    assert find_differences(short, long, match(a=Span(0, 2), b=Span(60, 62)), lambda: decoded.append(1)) == []
    assert 100 <= len(decoded) < 60 * 25


def test_a_plain_copy_is_decoded_once(master, copy):
    decoded = []
    assert find_differences(copy(), master, match(), lambda: decoded.append(1)) == []
    assert len(decoded) == 2 * 25 * SECONDS


def test_a_long_match_is_surveyed_at_its_key_frames_and_still_checked_all_through(tmp_path):
    small, whole = {"size": (64, 36), "rate": 2}, Span(0, 280)
    kept = make_clip(tmp_path / "kept.mp4", 1, whole.end, crf=18, **small)
    changed = make_clip(tmp_path / "changed.mp4", 1, whole.end, edit=patched(np.invert, 200, 200.5), **small)
    assert_found(find_differences(changed, kept, match(a=whole, b=whole)), Span(200, 200.5), WHOLE.centre(0.9, 0.9))


def test_a_file_that_ends_before_the_match_is_unreadable(master, copy):
    short = copy(seconds=1)
    for dropped, kept in (short, master), (master, short):
        with pytest.raises(Unreadable, match=r"stops at 1\.0 s"):
            find_differences(dropped, kept, match())


def test_the_check_can_be_cancelled(master):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        find_differences(master, master, match(), cancel)
