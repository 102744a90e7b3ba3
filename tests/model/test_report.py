import pytest
from hypothesis import given
from hypothesis import strategies as st
from model.libraries import libraries, reshuffled

from provena_desktop.model import spans
from provena_desktop.model.content import Content, Facts
from provena_desktop.model.files import File, Stamp
from provena_desktop.model.groups import find_groups
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.report import Summing
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span


def report_on(inventory):
    ranking, summing = Ranking(inventory), Summing()
    summing.add(inventory, ranking, find_groups(inventory, ranking, 0.8))
    return summing.report({})


@given(libraries())
def test_each_recorded_second_is_spared_once(library):
    windows, *parts = library
    total = report_on(Inventory(*parts)).total
    recorded = spans.total(spans.merge(windows.values()))
    assert 0 <= total.duplicate_seconds <= total.repeated_seconds <= total.seconds
    assert total.repeated_seconds == pytest.approx(total.seconds - recorded)


@pytest.mark.parametrize(("date", "flow"), [(2, ("/long", "/short")), (0, ("/short", "/long"))])
def test_a_newer_compilation_copies_its_clips_and_trims_copy_an_older_master(date, flow):
    videos = [Content(video, str(video), Facts(seconds, 640, 360)) for video, seconds in enumerate((20, 10, 10), 1)]
    places = ("/long/1.mp4", date), ("/short/2.mp4", 1), ("/short/3.mp4", 1)
    files = [File(video, name, video, Stamp(1, at, "")) for video, (name, at) in enumerate(places, 1)]
    matches = [
        Match(Side(1, Span(at, at + 10)), Side(video, Span(0, 10)), Rule.MOTION_AGREES)
        for video, at in ((2, 0), (3, 10))
    ]
    flows = report_on(Inventory(videos, files, matches)).flows
    assert {pair: each.duplicate_seconds for pair, each in flows.items()} == {flow: 20}


@given(libraries(), st.randoms())
def test_no_figure_depends_on_order(library, chance):
    first, second = (
        {name: (each.duplicate_seconds, each.similar_seconds) for name, each in report.folders.items()}
        for report in (report_on(reshuffled(library, chance)) for _ in range(2))
    )
    assert first == second
