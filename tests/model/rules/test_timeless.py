"""The rules for contents that have an area and no length."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from model.libraries import Shown, dossier

from provena_desktop.index import crowd
from provena_desktop.model.content import Content, Facts
from provena_desktop.model.files import Decision, File, Mark, Stamp
from provena_desktop.model.framing import WHOLE, Framing, Rect, Warp
from provena_desktop.model.groups import Tier, find_groups, list_entries
from provena_desktop.model.inventory import CROWD, Inventory
from provena_desktop.model.match import Change, Difference, Match, Rule, Side
from provena_desktop.model.places.surroundings import Companion, Surroundings
from provena_desktop.model.proof import Later, Proof, SameStreams, with_direction
from provena_desktop.model.rules import loss_kinds as kinds
from provena_desktop.model.rules.losses import NO_TIME, Loss
from provena_desktop.model.rules.plan import make_plan
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.rules.suggestions import Level, as_marks, suggest

DROP = Mark(Decision.DROP)
CORNER, LEFT = Rect(0, 0, 0.1, 0.1), Rect(0, 0, 0.6, 1)
PICTURE = Facts(0, 600, 400)


def match(a=1, b=2, *changes, a_edits=(), b_edits=(), rule=Rule.SAME_EXPOSURE, **more):
    sides = Side(a, NO_TIME, frozenset(a_edits)), Side(b, NO_TIME, frozenset(b_edits))
    return Match(*sides, rule, changes=frozenset({*changes, *a_edits, *b_edits}), **more)


def library(*matches, facts=None):
    ids = sorted({side.content for each in matches for side in (each.a, each.b)})
    contents = [Content(each, f"sha{each}", (facts or {}).get(each, PICTURE)) for each in ids]
    return Inventory(contents, [File(each, f"/{each}.jpg", each, Stamp(9, each, "")) for each in ids], matches)


class Descended(Shown):
    """A content with a higher number is the later generation."""

    def __init__(self, same=False, differences=()):
        self.same, self.differences = same, differences

    def proof(self, pair):
        later = Later.DROPPED if pair.dropped.content > pair.kept.content else Later.KEPT
        return Proof(SameStreams(self.same, True), later, differences=self.differences)


def suggested(inventory, sources=None, level=Level.EDITED):
    found = suggest(dossier(inventory, sources or Descended()), {}, level).suggestions
    return {each.file.id: each.kept.id for each in found}


def lost(inventory, file, sources=None):
    (drop,) = make_plan(dossier(inventory, sources or Descended()), {file: DROP}, {}).drops
    return {loss.what for loss in drop.losses}


@pytest.mark.parametrize(
    ("how", "what"),
    [
        (match(2, 1, framing=Framing(LEFT)), kinds.PICTURE_AREA),
        (match(2, 1, framing=Framing(warp=Warp(xy=0.1, x0=-0.05))), kinds.PICTURE_AREA),
        (match(2, 1, Change.BARS, framing=Framing(LEFT)), kinds.PICTURE_AREA),
        (match(2, 1, Change.STRAIGHTENED), kinds.PICTURE_AREA),
        (match(2, 1, b_edits=[Change.OVERLAY]), kinds.PICTURE_AREA),
        (match(2, 1, Change.RECOLOURED), kinds.COLOUR),
        (match(2, 1, a_edits=[Change.RETOUCHED]), kinds.RETOUCH),
        (match(2, 1, b_edits=[Change.RETOUCHED]), kinds.RETOUCH),
        (match(2, 1, rule=Rule.DETAIL_DIFFERS), kinds.PICTURE),
    ],
)
def test_what_the_keeper_lacks_is_a_loss_though_the_file_is_the_later_one(how, what):
    assert lost(library(how), 2) == {what}
    assert suggested(library(how)) == {}


@pytest.mark.parametrize(
    "edit",
    [
        match(2, 1, a_edits=[Change.BARS, Change.OVERLAY], framing=Framing(LEFT)),
        match(2, 1, Change.STRAIGHTENED, a_edits=[Change.CROPPED], framing=Framing(WHOLE, LEFT)),
    ],
)
def test_an_edit_goes_only_at_its_level(edit):
    assert suggested(library(edit), level=Level.PLAIN) == {}
    assert suggested(library(edit)) == {2: 1}


@pytest.mark.parametrize("raw", [1, 2])
def test_a_raw_file_and_its_picture_never_go_for_each_other(raw):
    inventory = library(match(), facts={raw: PICTURE._replace(is_raw=True)})
    assert lost(inventory, 2) == {kinds.RAW if raw == 2 else kinds.DEVELOPED}


@pytest.mark.parametrize("same", [False, True])
def test_a_proof_outweighs_more_pixels_and_the_same_pixels(same):
    inventory = library(match(1, 2, Change.RESIZED, detail=1.5))
    assert suggested(inventory, Descended(same)) == {2: 1}
    assert lost(inventory, 1, Descended(same)) == {kinds.GENERATION}


def test_more_pixels_are_a_loss_where_no_proof_says_that_they_were_made_up():
    class Undecided(Shown):
        def proof(self, pair):
            return Proof(SameStreams(False, True), differences=())

    assert lost(library(match(detail=1.5)), 2, Undecided()) == {kinds.RESOLUTION}


def test_an_upscale_stops_being_the_anchor_once_it_is_known():
    inventory = library(upscale := match(2, 1, Change.RESIZED, detail=1 / 1.5))
    assert find_groups(inventory, Ranking(inventory), 0.8)[0].anchor.file.id == 2
    inventory.amend(with_direction(upscale, Later.DROPPED))
    assert find_groups(inventory, Ranking(inventory), 0.8)[0].anchor.file.id == 1


def test_a_difference_that_a_proof_finds_is_lost_and_accepting_it_covers_no_other_place():
    inventory, sources = library(match()), Descended(differences=(Difference(NO_TIME, CORNER),))
    assert suggested(inventory, sources) == {}
    for accepted, moves in (CORNER, True), (Rect(0.5, 0.5, 1, 1), False):
        confirmed = {2: [Loss(kinds.DIFFERENCE, area=accepted)]}
        assert bool(make_plan(dossier(inventory, sources), {2: DROP}, confirmed).moving) == moves


def test_a_sharp_crop_and_a_small_whole_do_not_add_up():
    inventory = library(match(1, 2, b_edits=[Change.CROPPED], framing=Framing(LEFT)), match(1, 3, detail=0.3))
    assert lost(inventory, 1)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(5, 8)), min_size=2, max_size=6), st.sets(st.integers(1, 6)))
def test_every_picture_that_goes_lies_within_one_that_stays(edges, by_hand):
    windows = {number: Rect(left, 0, right, 1) for number, (left, right) in enumerate(edges, 1)}
    matches = []
    for a, b in combinations(windows, 2):
        shared = windows[a].clipped(windows[b])
        matches.append(match(a, b, framing=Framing(shared.within(windows[a]), shared.within(windows[b]))))
    known, marks = dossier(library(*matches)), dict.fromkeys(by_hand, DROP)
    marks |= as_marks(suggest(known, marks, Level.EDITED).suggestions, marks)
    gone = {drop.file.id for drop in make_plan(known, marks, {}).moving}
    for file in gone:
        assert any(windows[file].clipped(windows[other]) == windows[file] for other in windows.keys() - gone)


def test_coverage_is_a_share_of_area_and_only_what_lies_within_is_spare():
    inventory = library(match(1, 2, framing=Framing(LEFT)), match(1, 3, framing=Framing(WHOLE, LEFT)))
    (group,) = find_groups(inventory, Ranking(inventory), 0.8)
    assert [(lane.anchor_coverage, lane.coverage) for lane in group.lanes[1:]] == [(0.6, 1), (1, 0.6)]
    assert [lane.file.id for lane in group.spare_lanes] == [2]


def test_a_burst_is_one_entry_that_points_out_its_sharpest_frame():
    frames = [match(frame, frame + 1, rule=Rule.CAPTURE_DIFFERS) for frame in range(1, 5)]
    inventory = library(*frames, facts={frame: PICTURE._replace(sharpness=frame % 5) for frame in range(1, 6)})
    ranking = Ranking(inventory)
    (burst,) = list_entries(inventory, ranking, find_groups(inventory, ranking, 0.8))
    assert (burst.tier, len(burst.members), burst.sharpest.file.id) == (Tier.SIMILAR, 5, 4)


def test_a_crowd_keeps_its_matches_with_the_representative_and_those_that_say_more():
    own = [match(1, member, rule=Rule.DETAIL_DIFFERS) for member in range(2, CROWD + 2)]
    among = dict(enumerate([match(2, 3, rule=Rule.DETAIL_DIFFERS), match(4, 5), *own]))
    assert crowd.needless(1, among) == [0]
    assert library(*own).is_representative(1)


class InSets(Shown):
    """Files 1 and 2 are one shot, and so are 3 and 4."""

    def around(self, file):
        mate = file.id + 1 if file.id % 2 else file.id - 1
        return Surroundings(companions=(Companion(Path(f"/{mate}.jpg"), ".jpg", "", is_mate=True),))


@given(st.permutations(range(4)), st.sets(st.integers(1, 4)), st.sets(st.integers(1, 4), max_size=1), st.booleans())
def test_a_set_goes_whole_or_not_at_all(times, by_hand, protected, is_suggested):
    matches = [match(1, 3), match(2, 4), match(1, 2), match(3, 4)]
    plain = library(*matches)
    files = [
        replace(file, stamp=Stamp(9, times[file.id - 1], ""), protected=file.id in protected)
        for file in plain.files.values()
    ]
    known, marks = dossier(Inventory(plain.contents.values(), files, matches), InSets()), dict.fromkeys(by_hand, DROP)
    if is_suggested:
        marks |= as_marks(suggest(known, marks, Level.EDITED).suggestions, marks)
    gone = {drop.file.id for drop in make_plan(known, marks, {}).moving}
    assert gone in (set(), {1, 2}, {3, 4})
    assert gone or by_hand or not is_suggested


def test_a_set_is_suggested_as_one_even_if_only_one_of_its_files_is_asked_about():
    found = suggest(dossier(library(match(1, 3), match(2, 4)), InSets()), {}, Level.PLAIN, among={1, 3})
    assert {each.file.id for each in found.suggestions} == {3, 4}


def test_many_weak_candidates_are_no_crowd_and_hide_no_strong_one():
    weak = dict.fromkeys(range(1, 3 * CROWD), 1)
    assert 500 in crowd.choose(weak | {500: 0xFF}, 0).particular
    assert crowd.choose(weak | dict.fromkeys(range(500, 500 + CROWD), 0xFF), 0).representatives == [500]
