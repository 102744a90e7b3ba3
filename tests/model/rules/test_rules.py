from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from model.libraries import Shown, dossier, libraries, reshuffled

from provena_desktop.model import spans
from provena_desktop.model.content import Content, Facts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import Decision, File, Mark, Stamp
from provena_desktop.model.framing import Rect
from provena_desktop.model.groups import Role, Tier, find_groups
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Kind, Match, Rule, Side
from provena_desktop.model.proof import Later, Proof
from provena_desktop.model.rules.loss_kinds import DIFFERENCE, FOOTAGE, SOUND, TAG
from provena_desktop.model.rules.losses import Loss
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
    moving = [drop.file for drop in make_plan(dossier(inventory), marks, {}).moving]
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
    suggested = as_marks(suggest(dossier(inventory), marks, Level.EDITED).suggestions, marks)
    assert not suggested.keys() & marks.keys()
    held = {drop.file.id for drop in make_plan(dossier(inventory), marks | suggested, {}).held}
    assert not held & suggested.keys()


@given(st.integers(1000, 1200), st.integers(1, 90))
def test_a_shorter_newer_copy_is_suggested_however_the_lengths_round(hundredths, more):
    lengths = {1: hundredths / 100, 2: (hundredths + more) / 100}
    older = 1 if more < 45 else 2
    videos = [Content(video, f"sha{video}", Facts(seconds, 640, 360)) for video, seconds in lengths.items()]
    files = [File(video, f"/{video}.mp4", video, Stamp(9, video != older, "")) for video in lengths]
    match = Match(*(Side(video, Span(0, lengths[1])) for video in lengths), Rule.MOTION_AGREES)
    inventory = Inventory(videos, files, [match])
    assert [each.kept.id for each in suggest(dossier(inventory), {}, Level.PLAIN).suggestions] == [older]


class Ordered(Shown):
    """Each content has a generation. Equal ones are a toss-up, 3 cannot be read, and 4 has not been."""

    def __init__(self, generations):
        self.generations = generations

    def proof(self, pair):
        own, other = (self.generations[file.content] for file in pair[:2])
        if 3 in (own, other):
            raise Unreadable("damaged")
        later = Later.NEITHER if own == other else Later.DROPPED if own > other else Later.KEPT
        return None if 4 in (own, other) else Proof(later=later)


@given(libraries(), st.lists(st.integers(0, 4), min_size=8, max_size=8))
def test_only_a_file_that_is_shown_to_be_later_is_suggested_whatever_its_time_and_path(library, generations):
    inventory = Inventory(*library[1:])
    found = suggest(dossier(inventory, Ordered(generations)), {}, Level.EDITED)
    dropped = {each.file.id for each in found.suggestions}
    for file, kept, *_ in found.suggestions:
        assert kept.id not in dropped
        assert file.content == kept.content or 3 > generations[file.content] > generations[kept.content]
    for one, other, _ in found.toss_ups:
        assert generations[one.content] == generations[other.content]
        assert not dropped & {one.id, other.id}


CORNER, NEXT_TO_IT = Rect(0, 0, 0.2, 0.2), Rect(0.2, 0, 0.4, 0.2)


@pytest.mark.parametrize(
    ("loss", "accepted", "is_covered"),
    [
        (Loss(DIFFERENCE, Span(1, 2), CORNER), Loss(DIFFERENCE, Span(1, 3), CORNER), True),
        (Loss(DIFFERENCE, Span(1, 2), NEXT_TO_IT), Loss(DIFFERENCE, Span(1, 3), CORNER), False),
        (Loss(DIFFERENCE, Span(1, 2)), Loss(DIFFERENCE, Span(1, 3), CORNER), False),
        (Loss(SOUND, Span(1, 2), key="other sound"), Loss(FOOTAGE, Span(0, 3)), True),
        (Loss(SOUND, Span(1, 2), key="other sound"), Loss(SOUND, Span(0, 3)), False),
        (Loss(TAG, key="a title"), Loss(TAG, key="a title"), True),
        (Loss(TAG, key="a title"), Loss(TAG, key="a place"), False),
        (Loss(TAG, key="a title"), Loss(FOOTAGE, Span(0, 3)), False),
    ],
)
def test_an_accepted_loss_covers_no_other(loss, accepted, is_covered):
    assert loss.is_within([accepted]) == is_covered
