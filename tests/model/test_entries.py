"""The window's entries: sets of identical files, and scenes."""

import random
from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from model.libraries import libraries

from provena_desktop.model.content import Content, Facts
from provena_desktop.model.files import File, Stamp
from provena_desktop.model.groups import Role, Tier, find_groups, list_entries
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span


def listed(inventory):
    ranking = Ranking(inventory)
    groups = find_groups(inventory, ranking, 0.8)
    return groups, list_entries(inventory, ranking, groups)


def alike(pairs, lengths=None):
    """Videos of 10 s, or of these lengths, of which each pair has 10 s that look alike."""
    ids = sorted({video for pair in pairs for video in pair})
    videos = [Content(video, str(video), Facts((lengths or {}).get(video, 10), 640, 360)) for video in ids]
    files = [File(video, f"/{video}.mp4", video, Stamp(1, 0, "")) for video in ids]
    matches = [Match(*(Side(video, Span(0, 10)) for video in pair), Rule.MOTION_DIFFERS) for pair in pairs]
    return Inventory(videos, files, matches)


def members(entries):
    return sorted(sorted(lane.content.id for lane in entry.members) for entry in entries)


@given(libraries())
def test_identical_files_are_listed_once_in_the_first_tier_and_no_look_alike_is_lost(library):
    inventory = Inventory(*library[1:])
    groups, entries = listed(inventory)
    exact = Counter(lane.file.id for entry in entries if entry.tier is Tier.EXACT for lane in entry.lanes)
    assert exact == {file.id: 1 for file in inventory.files.values() if inventory.has_exact_copies(file.content)}
    before, after = (
        {lane.content.id for group in each if group.tier is Tier.SIMILAR for lane in group.members}
        for each in (groups, entries)
    )
    assert before == after
    assert len({entry.key for entry in entries}) == len(entries)


def test_201_clips_of_one_scene_are_one_entry():
    chance = random.Random(1)
    groups, entries = listed(alike([pair for pair in combinations(range(1, 202), 2) if chance.random() < 0.05]))
    assert len(groups) > 50
    assert members(entries) == [list(range(1, 202))]
    assert not entries[0].spare_lanes
    assert all(lane.coverage == 0 for lane in entries[0].lanes if lane.via)


def test_a_crowd_with_two_representatives_is_one_entry():
    pairs = [*((1, video) for video in range(3, 150)), *((2, video) for video in range(60, 202))]
    assert members(listed(alike(pairs))[1]) == [list(range(1, 202))]


def test_one_link_does_not_join_two_scenes_but_shows_in_both():
    entries = listed(alike([*combinations(range(1, 6), 2), *combinations(range(6, 11), 2), (5, 10)]))[1]
    assert members(entries) == [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]
    assert {lane.content.id for entry in entries for lane in entry.lanes if lane.role is Role.CONTEXT} == {5, 10}


def test_a_compilation_does_not_join_its_scenes():
    scenes = [pair for start in (1, 5, 9) for pair in combinations(range(start, start + 4), 2)]
    entries = listed(alike([*scenes, *((99, video) for video in (2, 3, 4, 6, 7, 8, 10, 11, 12))], {99: 30}))[1]
    assert sorted(map(len, members(entries))) == [4, 4, 5]


@given(libraries(), st.data())
def test_matches_of_sound_change_no_other_group_and_join_every_pair_that_they_name(library, data):
    _, videos, files, matches = library
    ids = [video.id for video in videos]
    heard = [pair for pair in combinations(ids, 2) if data.draw(st.booleans())]
    sounds = [Match(*(Side(video, Span(0, 3)) for video in pair), Rule.SHARED_SOUND) for pair in heard]
    without, _ = listed(Inventory(videos, files, matches))
    groups, entries = listed(Inventory(videos, files, matches + sounds))
    own = [group for group in groups if group.tier is Tier.SOUND]
    assert groups == without + own
    assert own == [entry for entry in entries if entry.tier is Tier.SOUND]
    assert not any(group.reclaimable_bytes or group.spare_lanes for group in own)

    def with_copies(video):
        families = (group for group in without if group.tier in (Tier.COPIES, Tier.EXACT))
        members = ({lane.content.id for lane in group.members} for group in families)
        return next((family for family in members if video in family), {video})

    shown = [{lane.content.id for lane in group.lanes} for group in own]
    for one, other in (map(with_copies, pair) for pair in heard):
        assert one == other or any(one & each and other & each for each in shown)
