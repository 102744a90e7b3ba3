"""A copy is one match through whatever its samples say little about, and never through other footage."""

from dataclasses import replace

import numpy as np
import pytest
from clips import BLACK, flat, footage, lettered, make_clip, still
from kinds.video.scenes import ends, matches, subject, the_copy

from provena_desktop.kinds.video.align.search import choose, find_traces
from provena_desktop.kinds.video.align.trace import along
from provena_desktop.kinds.video.verify.walk import find_differences
from provena_desktop.model.framing import Rect
from provena_desktop.model.match import PLAIN_CHANGES, Kind
from provena_desktop.model.spans import Span
from provena_desktop.model.thresholds import Thresholds

SMALL = {"size": (160, 90), "crf": 30}
LATE = 0.12  # which puts the copy's samples halfway between its source's


def shaking(seed):
    def picture(time, width, height):
        across, down = np.random.default_rng([seed, round(time * 25)]).integers(0, width // 8, 2)
        return footage(seed)(time, width + width // 8, height + width // 8)[down:, across:][:height, :width]

    return picture


def dim(seed, light):
    return lambda time, width, height: (footage(seed)(time, width, height) * light(time)).astype(np.uint8)


def card(text):
    return lambda time, width, height: lettered(flat(0)(time, width, height), text, across=0.5, down=0.5, size=0.2)


def film(middle):
    """Nine seconds, of which the middle three are given."""
    return lambda time, width, height: (middle if 3 <= time < 6 else footage(1))(time, width, height)


@pytest.mark.parametrize(
    "middle",
    [shaking(2), dim(1, lambda time: max(abs(time - 4.5) / 1.5 - 0.3, 0) ** 2), dim(2, lambda _: 0.04), still(2)],
    ids=["shaking", "fade", "dark", "still"],
)
def test_a_copy_is_one_match_through(clip, middle):
    match = the_copy(clip(film(middle), 9), clip(film(middle), 9 - LATE, start=LATE, **SMALL))
    assert ends(match) == pytest.approx([LATE, 9, 0, 9 - LATE], abs=0.05)
    assert match.changes <= PLAIN_CHANGES


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (footage(2), footage(3)),
        (shaking(2), shaking(3)),
        (card("PART 1"), card("THE END")),
        (dim(2, lambda _: 0.08), BLACK),
        (flat(200), BLACK),
    ],
    ids=["shot", "shaking shot", "card", "dark and black", "grey and black"],
)
def test_other_footage_is_not_bridged(clip, one, other):
    found = matches(clip(film(one), 9), clip(film(other), 9 - LATE, start=LATE, **SMALL))
    copies = [match.a.span for match in found if match.kind is Kind.COPY]
    assert copies == [pytest.approx((LATE, 3), abs=0.3), pytest.approx((6, 9), abs=0.3)]


def test_the_frame_check_passes_a_bridged_gap_and_holds_what_differs_in_it(tmp_path):
    source = make_clip(tmp_path / "source.mp4", film(shaking(2)), 9)
    plain = make_clip(tmp_path / "plain.mp4", film(shaking(2)), 9 - LATE, start=LATE, size=(160, 90))
    match = the_copy(subject(plain), subject(source))
    assert find_differences(plain, source, match) == []
    other = make_clip(tmp_path / "other.mp4", film(shaking(3)), 9 - LATE, start=LATE, size=(160, 90))
    assert any(found.span.holds(4.5) for found in find_differences(other, source, match))


def test_two_pieces_that_fit_well_beat_one_rougher_fit_of_both(clip):
    limits = Thresholds()
    (whole,) = choose(find_traces(clip(footage(1), 9), clip(footage(1), 9, **SMALL), limits), limits)
    pieces = [along(whole, whole.line, span, limits) for span in (Span(0, 4), Span(5, 9))]
    cropped = whole.framing._replace(a=Rect(0.02, 0.02, 0.98, 0.98))
    rough = replace(whole, framing=cropped, motion=whole.motion._replace(correlation=0.9))
    assert [found.framing for found in choose([rough, *pieces], limits)] == [whole.framing]
