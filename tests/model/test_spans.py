from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from provena_desktop.model import spans
from provena_desktop.model.spans import Span

SPANS = st.lists(st.builds(Span, st.integers(0, 30), st.integers(0, 30)), max_size=6)


def seconds(some):
    return {second for span in some for second in range(*span)}


@given(SPANS, SPANS)
def test_spans_behave_as_sets_of_seconds(some, others):
    merged = spans.merge(some)
    assert seconds(merged) == seconds(some)
    assert all(one.end < following.start for one, following in pairwise(merged))
    assert spans.total(some) == len(seconds(some))
    assert seconds(spans.subtract(some, others)) == seconds(some) - seconds(others)
    assert seconds(spans.intersect(some, others)) == seconds(some) & seconds(others)


def test_a_clock_carries_its_rounding():
    assert [spans.clock(time) for time in (0, 59.96, 3723.44)] == ["0:00.0", "1:00.0", "1:02:03.4"]
