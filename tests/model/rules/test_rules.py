from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from model.libraries import libraries, reshuffled

from provena_desktop.model import spans
from provena_desktop.model.content import Content, Facts
from provena_desktop.model.files import Decision, File, Mark, Stamp
from provena_desktop.model.groups import Role, Tier, find_groups
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Kind, Match, Rule, Side
from provena_desktop.model.rules.plan import make_plan
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.rules.suggestions import Level, as_marks, suggest
from provena_desktop.model.spans import Span

MARKS = st.dictionaries(st.integers(1, 10), st.sampled_from([Mark(Decision.DROP)] * 3 + [Mark(Decision.KEEP)]))


def layout(inventory):
    groups = find_groups(inventory, Ranking(inventory), 0.8)
    return [(group.tier, [(lane.file.id, lane.role) for lane in group.lanes]) for group in groups]


@given(libraries(), st.randoms())
def test_groups_never_chain_and_do_not_depend_on_order(library, chance):
    inventory, memberships = Inventory(*library[1:]), Counter()
    for group in find_groups(inventory, Ranking(inventory), 0.8):
        anchor = group.anchor.content.id
        assert {lane.content.id for lane in group.lanes} <= inventory.partner_ids(anchor) | {anchor}
        if group.tier in (Tier.EXACT, Tier.COPIES):
            memberships.update(lane.file.id for lane in group.lanes if lane.role is Role.MEMBER)
    assert set(memberships.values()) <= {1}
    assert layout(reshuffled(library, chance)) == layout(inventory)


@given(libraries(), MARKS)
def test_a_plan_leaves_every_second_in_a_file_at_hand(library, marks):
    windows, inventory = library[0], Inventory(*library[1:])
    moving = [drop.file for drop in make_plan(inventory, Ranking(inventory), marks, {}).moving]
    for file in moving:
        assert marks[file.id].decision is Decision.DROP
        assert not file.protected
        confirmed = {file.content, *inventory.partners(file.content, Kind.COPY)}
        staying = [other for other in inventory.files.values() if other not in moving and other.is_at_hand]
        assert not spans.subtract(
            [windows[file.content]], [windows[o.content] for o in staying if o.content in confirmed]
        )


@given(libraries(), MARKS)
def test_suggestions_leave_hand_marks_alone_and_are_never_held(library, marks):
    inventory = Inventory(*library[1:])
    ranking = Ranking(inventory)
    suggested = as_marks(suggest(inventory, ranking, marks, Level.EDITED), marks)
    assert not suggested.keys() & marks.keys()
    held = {drop.file.id for drop in make_plan(inventory, ranking, marks | suggested, {}).held}
    assert not held & suggested.keys()


@given(st.integers(1000, 1200), st.integers(1, 90))
def test_a_shorter_newer_copy_is_suggested_however_the_lengths_round(hundredths, more):
    lengths = {1: hundredths / 100, 2: (hundredths + more) / 100}
    older = 1 if more < 45 else 2
    videos = [Content(video, f"sha{video}", Facts(seconds, 640, 360)) for video, seconds in lengths.items()]
    files = [File(video, f"/{video}.mp4", video, Stamp(9, video != older, "")) for video in lengths]
    match = Match(*(Side(video, Span(0, lengths[1])) for video in lengths), Rule.MOTION_AGREES)
    inventory = Inventory(videos, files, [match])
    assert [each.kept.id for each in suggest(inventory, Ranking(inventory), {}, Level.PLAIN)] == [older]
