import pytest
from clips import BLACK, footage, piece, still
from kinds.video.scenes import imported, matches
from pytest import approx

from provena_desktop.kinds.video.explain import explain
from provena_desktop.model.evidence import Stage
from provena_desktop.model.match import Rule
from provena_desktop.model.thresholds import ForTracing, Thresholds


@pytest.fixture(scope="module")
def master(clip):
    return clip(1)


def explained(a, b):
    explanation = explain(a, b, Thresholds())
    assert list(explanation.matches) == matches(a, b)
    assert explanation.sentence.endswith(".")
    return explanation


@pytest.mark.parametrize(("source", "rule"), [(lambda video: video, Rule.MOTION_AGREES), (imported, Rule.HASHES_ONLY)])
def test_a_trim_is_explained_from_either_side(master, clip, source, rule):
    trim = source(clip(1, 3, start=2))
    for a, b, shift, start in (master, trim, -2, 2), (trim, master, 2, 0):
        explanation = explained(a, b)
        assert (explanation.rule, explanation.votes) == (rule, 12)
        assert explanation.shift == approx(shift, abs=0.05)
        assert sorted(explanation.usable) == [12, 24]
        assert explanation.closest < 10
        shifts, votes = explanation.votes_by_shift
        assert votes[shifts.index(shift)] == max(votes)
        (curve,) = explanation.distances
        inside = [distance for time, distance in zip(*curve, strict=True) if start <= time < start + 2.9]
        assert len(inside) == 12
        assert max(inside) <= explanation.radius


@pytest.mark.parametrize("source", [lambda video: video, imported])
def test_unrelated_and_black_videos_stop_early(master, clip, source):
    unrelated = explained(master, source(clip(2, 3)))
    assert (unrelated.stage, unrelated.shift) == (Stage.HASHES, None)
    assert 80 < unrelated.closest < 128
    black = explained(master, source(clip(BLACK, 3)))
    assert (black.stage, black.usable) == (Stage.SAMPLES, (24, 0))


def test_a_glimpse_stops_at_the_votes(master, reel):
    explanation = explained(master, reel(piece(2, 2), piece(1, 1, start=3), piece(3, 2)))
    assert (explanation.stage, explanation.votes, len(explanation.distances)) == (Stage.VOTES, 4, 1)
    assert explanation.shift == approx(-1, abs=0.125)


def test_a_shared_card_stops_at_stillness(reel):
    card = piece(still(4), 3)
    a, b = reel(card, piece(1, 2)), reel(card, piece(2, 2))
    assert explained(a, b).stage is Stage.STILLNESS
    assert [match.rule for match in explain(a, b, ForTracing()).matches] == [Rule.NOTHING_MOVES]


def test_another_moment_stops_at_motion(clip):
    scene = footage(2, fixed_camera=True)
    explanation = explained(clip(scene, 4), clip(scene, 4, start=100))
    assert explanation.stage is Stage.MOTION
    assert explanation.motion < 0.7
