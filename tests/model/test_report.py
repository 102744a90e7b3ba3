import pytest
from hypothesis import given
from hypothesis import strategies as st
from model.libraries import libraries, reshuffled

from provena_desktop.model import spans
from provena_desktop.model.groups import find_groups
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.report import make_report
from provena_desktop.model.rules.ranking import Ranking


def report_on(inventory):
    ranking = Ranking(inventory)
    return make_report(inventory, ranking, find_groups(inventory, ranking, 0.8), [])


@given(libraries())
def test_each_recorded_second_is_spared_once(library):
    windows, *parts = library
    total = report_on(Inventory(*parts)).total
    recorded = spans.total(spans.merge(windows.values()))
    assert 0 <= total.duplicate_seconds <= total.repeated_seconds <= total.seconds
    assert total.repeated_seconds == pytest.approx(total.seconds - recorded)


@given(libraries(), st.randoms())
def test_no_figure_depends_on_order(library, chance):
    first, second = (
        {name: (each.duplicate_seconds, each.similar_seconds) for name, each in report.folders.items()}
        for report in (report_on(reshuffled(library, chance)) for _ in range(2))
    )
    assert first == second
