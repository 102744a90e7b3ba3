from collections import Counter

import numpy as np
import pytest
from kinds.video.scenes import ends, imported, matches
from pytest import approx

from provena_desktop.kinds.video.align.subject import Subject
from provena_desktop.kinds.video.fingerprint.fingerprint import Fingerprint
from provena_desktop.model.content import Facts
from provena_desktop.model.match import Kind, Rule


def random_hashes(seed, count):
    return np.random.default_rng(seed).integers(0, 256, (count, 32), np.uint8)


def video(*parts, quality=100):
    hashes = np.concatenate(parts)
    times = np.arange(len(hashes), dtype=np.float32) / 4
    return Subject(0, Facts(len(hashes) / 4), Fingerprint(times, hashes, np.full(len(hashes), quality, np.uint8)))


def with_bits_flipped(hashes, bits):
    return hashes ^ np.packbits(np.arange(256) < bits)


def test_a_real_trim_is_similar_when_either_side_is_imported(clip):
    (match,) = matches(clip(1), imported(clip(1, 3, start=2)))
    assert (match.kind, match.rule) == (Kind.SIMILAR, Rule.HASHES_ONLY)
    assert ends(match) == approx([2, 5, 0, 3], abs=0.26)


@pytest.mark.parametrize(
    ("samples", "bits", "quality", "found"), [(8, 31, 50, 1), (7, 0, 100, 0), (20, 32, 100, 0), (20, 0, 49, 0)]
)
def test_the_limits_of_the_vote(samples, bits, quality, found):
    hashes = random_hashes(1, 40)
    part = video(with_bits_flipped(hashes[10 : 10 + samples], bits), random_hashes(2, 9), quality=quality)
    assert len(matches(video(hashes), part)) == found


def test_a_clip_that_is_used_twice_matches_twice():
    used = random_hashes(1, 12)
    found = matches(video(used), video(random_hashes(2, 8), used, random_hashes(3, 20), used))
    assert [ends(match) for match in found] == [[0, 3, 2, 5], [0, 3, 10, 13]]


def test_a_still_shot_is_not_a_match_at_every_shift():
    still = random_hashes(1, 1)
    assert [ends(match) for match in matches(video(*[still] * 40), video(*[still] * 40))] == [[0, 10, 0, 10]]


@pytest.mark.parametrize("seed", range(40))
def test_it_finds_whatever_a_vote_in_bins_of_a_second_finds(seed):
    random = np.random.default_rng(seed)
    pool = random_hashes(seed, int(random.integers(8, 40)))
    a, b = (random.integers(0, len(pool), random.integers(5, 40)) for _ in range(2))
    agreeing = np.argwhere(a[:, None] == b)

    def most_votes(voter, to_bin):
        cast = {(pair[voter], to_bin((pair[1] - pair[0]) / 4) + near) for pair in agreeing for near in (-1, 0, 1)}
        return max(Counter(shift for _, shift in cast).values(), default=0)

    votes = max(most_votes(voter, to_bin) for voter in (0, 1) for to_bin in (np.floor, np.round))
    found = matches(video(pool[a]), video(pool[b]))
    assert found or votes < 8
    assert all(match.votes >= 8 and match.a.span.seconds > 0 < match.b.span.seconds for match in found)
