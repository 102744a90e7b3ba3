import native_reference as reference
import numpy as np
import pytest
from clips import footage
from provena_desktop.index._native import ffi

from provena_desktop.index import native
from provena_desktop.index.rows import as_rows, transposed
from provena_desktop.kinds.video.fingerprint.views import SIDE, hash_frame

kernels = pytest.mark.parametrize("kernel", native.KERNELS)
COUNTS = [*range(35), 257]


def test_the_portable_kernel_is_the_last_resort():
    assert list(native.KERNELS)[-1] == "portable"


@kernels
@pytest.mark.parametrize("limit", [0, 18, 32, 64])
def test_screening_lists_the_words_within_the_limit(kernel, limit):
    for count, asked in [*((count, 3 * count + 1) for count in range(65)), (64, 256), (64, 1), (9, 0)]:
        words, queries = (reference.make_rows(size, size, noise=0.15).planes[0] for size in (count, asked))
        words[::7], words[3::7] = queries[:1].sum(), ~queries[-1:].sum()
        found = np.empty(count * asked, np.uint32)
        given = ffi.from_buffer("uint64_t[]", words), count, ffi.from_buffer("uint64_t[]", queries), asked
        kept = native.KERNELS[kernel].screen(*given, limit, ffi.from_buffer("uint32_t[]", found))
        assert found[:kept].tolist() == reference.screen(words, queries, limit).tolist()


def test_each_byte_of_a_hash_sets_the_bits_that_its_value_moves_to():
    random = np.random.default_rng(1)
    moves = np.uint64(1) << random.integers(0, 64, (32, 256, 4), np.uint64)
    hashes = random.integers(0, 256, (50, 32), np.uint8)[::2]
    assert native.move_bits(hashes, moves).tolist() == reference.move_bits(hashes, moves).tolist()


@kernels
@pytest.mark.parametrize("flips", [1, 4])
def test_distances_are_to_the_nearest_flip(kernel, flips):
    for count in COUNTS:
        planes, query = reference.make_rows(count, count).planes, reference.make_rows(count, 1).planes[:, 0]
        planes[:, ::7], planes[:, 3::7] = query[:, None], ~query[:, None]
        found = np.empty(count, np.uint16)
        arrays = ffi.from_buffer("uint64_t[]", planes), ffi.from_buffer("uint16_t[]", found)
        native.KERNELS[kernel].distances(arrays[0], count, query.tolist(), flips, arrays[1])
        assert found.tolist() == reference.distances(planes, query, flips).tolist()


@pytest.mark.parametrize("key", range(native.KEYS))
def test_sorting_by_a_key_is_stable(key):
    rows = reference.make_rows(key, 200)
    assert native.sort_by_key(rows, key).tolist() == np.argsort(reference.buckets(rows, key), kind="stable").tolist()


def joined(queries, targets, key, radius, crowd, kernel=native.FASTEST):
    orders = native.sort_by_key(queries, key), native.sort_by_key(targets, key)
    found = native.join(queries, orders[0], targets, orders[1], key, radius, crowd, kernel).tolist()
    assert len(found) == len({candidate[:2] for candidate in found})
    return {(query, target): slices % 2**64 for query, target, slices in found}


@kernels
@pytest.mark.parametrize("key", range(native.KEYS))
def test_a_join_finds_what_comparing_every_row_finds(kernel, key):
    radius, crowd = 20 + 2 * key, (2, 100)[key % 2]
    rows, others = reference.make_rows(key, 150, videos=40), reference.make_rows(100 + key, 90, videos=40)
    for targets in rows, others:
        expected = reference.join(rows, targets, key, radius, crowd)
        assert expected
        assert joined(rows, targets, key, radius, crowd, kernel) == expected


@kernels
@pytest.mark.parametrize("crowd", [3, 40, 1000])
def test_a_join_is_right_in_a_bucket_of_hundreds(kernel, crowd):
    rows, others = (reference.make_rows(seed, 900, pictures=1, videos=150, noise=0.03) for seed in (1, 2))
    for targets in rows, others, others[others.owners < 70]:
        queries = rows if len(targets) == 900 else rows[rows.owners >= 70]
        assert joined(queries, targets, 2, 14, crowd, kernel) == reference.join(queries, targets, 2, 14, crowd)


@kernels
def test_a_sweep_finds_every_pair_within_the_radius(kernel):
    rows = reference.make_rows(1, 150, videos=40)
    found = native.sweep(rows, rows, 40, kernel)[["query", "target"]].tolist()
    assert sorted(found) == sorted(reference.sweep(rows, rows, 40)) != []


def test_joining_video_by_video_gives_what_one_join_gives():
    rows = reference.make_rows(1, 200, videos=12)
    one_by_one = {}
    for video in range(12):
        one_by_one |= joined(rows[rows.owners == video], rows[rows.owners < video], 3, 31, 4)
    assert one_by_one == joined(rows, rows, 3, 31, 4) != {}


@kernels
@pytest.mark.parametrize("seed", range(8))
def test_a_moment_votes_once_for_each_shift_that_it_agrees_with(kernel, seed):
    a, b = reference.make_rows(seed, 60, videos=1), reference.make_rows(50 + seed, 45 + seed, videos=1)
    voters, flips, slack = range(seed, 60 - seed), bool(seed % 2), seed // 2
    board = native.vote(a, voters, b, 31, (-4, 3, 0.25), slack * 0.25, flips, kernel)
    votes, closest = reference.vote(a, voters, b, 31, 4 if flips else 1, -4, 0.25, slack, len(board))
    assert board["votes"].tolist() == votes
    assert max(votes) > 0
    tallies = board[["distance", "flip", "a_row", "b_row"]].tolist()
    assert {cell: tally for cell, tally in enumerate(tallies) if tally[0] <= 31} == closest


@pytest.mark.parametrize("seed", range(8))
def test_the_nearest_row_is_the_closest_hash_around_the_shift(seed):
    a, b = (reference.make_rows(number, 30 + number, pictures=2, videos=1, noise=0.005) for number in (seed, 50 + seed))
    rules = seed * 1.5 - 3, 0.6, (3, 64)[seed % 2]
    assert list(zip(*native.nearest(a, b, *rules), strict=True)) == reference.nearest(a, b, *rules)


@pytest.mark.parametrize("seed", range(8))
def test_thinning_drops_only_what_repeats_a_recent_row(seed):
    rows = reference.make_rows(seed, 300, pictures=2, videos=3)
    views = np.random.default_rng(seed).choice([0, 1, 255], 300).astype(np.uint8)
    kept = native.thin(rows, views, 25, 2.0)
    assert kept.tolist() == reference.thin(rows, views, 25, 2.0)
    assert not kept.all()


def test_no_rows_give_no_results():
    none, some = reference.make_rows(0, 0), reference.make_rows(0, 9)
    assert joined(none, some, 0, 31, 9) == joined(some, none, 0, 31, 9) == joined(none, none, 0, 31, 9) == {}
    assert not native.vote(some, range(9), none, 31, (-1, 1, 0.25), 0.5)["votes"].any()
    assert not native.vote(none, range(0), some, 31, (-1, 1, 0.25), 0.5)["votes"].any()


@pytest.mark.parametrize("flip", range(4))
@pytest.mark.parametrize("is_transposed", [False, True])
def test_the_layout_turns_a_real_hash_as_the_picture_turns(flip, is_transposed):
    def rows_of(luma):
        return as_rows(np.frombuffer(hash_frame(np.ascontiguousarray(luma))[0], np.uint8)[None], np.zeros(1, "f4"))

    luma = footage(1)(0, SIDE, SIDE)[..., 1]
    other = (luma.T if is_transposed else luma)[:: -1 if flip & 2 else 1, :: -1 if flip & 1 else 1]
    rows = transposed(rows_of(luma)) if is_transposed else rows_of(luma)
    tally = native.vote(rows, range(1), rows_of(other), 31, (0, 0, 1), 0, flips=True)[0]
    assert (tally["votes"], tally["flip"]) == (1, flip)


def test_many_queries_at_once_find_what_they_find_in_parts():
    rows = reference.make_rows(1, 9000, videos=300, pictures=2000, noise=0.02)

    def pairs(queries):
        sides = (each for side in (queries, rows) for each in (side, native.sort_by_key(side, 5)))
        return set(native.join(*sides, 5, 31, 1000)[["query", "target"]].tolist())

    assert pairs(rows) == set().union(*(pairs(rows[part]) for part in np.split(np.arange(9000), 3))) != set()
