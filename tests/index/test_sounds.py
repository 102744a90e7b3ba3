"""The index of sounds, on made-up landmarks."""

import numpy as np
import pytest

from provena_desktop.index.sounds.landmarks import RANKS, TICKS_A_SECOND, Landmarks
from provena_desktop.index.sounds.table import Table
from provena_desktop.index.sounds.voting import propose
from provena_desktop.model.inventory import CROWD


def sound(seed, seconds=20):
    random, count = np.random.default_rng(seed), seconds * RANKS
    ticks = np.sort(random.integers(0, seconds * TICKS_A_SECOND, count, np.int32))
    return Landmarks(ticks, random.integers(150, 3700, count, np.int32), random.integers(0, RANKS, count, np.uint8))


def excerpt(whole, start, end):
    some = slice(*whole.ticks.searchsorted([start * TICKS_A_SECOND, end * TICKS_A_SECOND]))
    return Landmarks(whole.ticks[some] - start * TICKS_A_SECOND, whole.pitches[some], whole.ranks[some])


def pairs(proposals):
    return [proposal[:2] for proposal in proposals]


LONG = sound(0, 640)
SOUNDS = [(1, sound(1)), (2, excerpt(LONG, 600, 610)), (4, sound(4, 0)), (5, LONG), (7, sound(1)), (8, sound(8))]


def test_each_pair_is_proposed_once_by_its_later_sound_with_the_slices_that_agree():
    part, copy = propose(SOUNDS, [Table.of(SOUNDS)])
    assert (part[:2], part.slices, copy[:2]) == ((5, 2), 1 << 60, (7, 1))
    assert (copy.slices % 2**64).bit_count() > 55


@pytest.mark.parametrize("split", range(len(SOUNDS) + 1))
def test_tables_propose_the_same_whether_apart_or_merged_and_saved(tmp_path, split):
    whole, parts = Table.of(SOUNDS), [Table.of(SOUNDS[:split]), Table.of(SOUNDS[split:])]
    Table.merged(parts).save(tmp_path / "table.npy")
    loaded = Table.load(tmp_path / "table.npy")
    assert np.array_equal(loaded.rows, whole.rows)
    assert propose(SOUNDS, parts) == propose(SOUNDS, [loaded])


def test_merging_sheds_sounds_that_are_not_in_use():
    shed = Table.merged([Table.of(SOUNDS[:2]), Table.of(SOUNDS[2:])], {2, 7, 8})
    assert np.array_equal(shed.rows, Table.of([SOUNDS[1], *SOUNDS[4:]]).rows)
    assert pairs(propose([(9, sound(1)), (10, LONG)], [shed])) == [(9, 7), (10, 2)]


def test_a_crowd_proposes_its_first_members_and_no_more_than_it_takes_to_tell():
    jingle = sound(3, 4)
    targets = [proposal.target for proposal in propose([(999, jingle)], [Table.of((n, jingle) for n in range(400))])]
    assert CROWD < len(targets) < 2 * CROWD
    assert targets == list(range(len(targets)))


@pytest.mark.parametrize("length", [0, 50, 200])
def test_a_table_that_was_cut_short_is_refused(tmp_path, length):
    Table.of(SOUNDS[:1]).save(path := tmp_path / "table.npy")
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises((OSError, ValueError)):
        Table.load(path)
