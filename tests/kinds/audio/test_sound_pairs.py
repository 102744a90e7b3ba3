"""What two recordings' fingerprints are found to share."""

from itertools import count

import av
import numpy as np
import pytest
from recordings import make_recording, music, speech

from provena_desktop.index.sounds.table import Table
from provena_desktop.index.sounds.voting import propose
from provena_desktop.kinds import medium_of
from provena_desktop.kinds.audio.fingerprint.take import take_fingerprint
from provena_desktop.kinds.audio.indexing import landmarks
from provena_desktop.kinds.steps import compare
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.evidence import Stage
from provena_desktop.model.match import Change, Rule
from provena_desktop.model.thresholds import Thresholds

RATE = 16_000
SONG, TALK = music(1, 16, RATE).mean(axis=0), speech(2, 16, RATE)[0]
TIMES = np.arange(10 * RATE) / RATE
both_sounds = pytest.mark.parametrize("sound", [SONG, TALK], ids=["song", "talk"])


@pytest.fixture
def heard(tmp_path):
    numbers = count(1)

    def hear(samples, suffix=".wav", rate=RATE):
        number = next(numbers)
        path = make_recording(tmp_path / f"{number}{suffix}", np.atleast_2d(samples), rate, bit_rate=48_000)
        return Fingerprinted(number, *take_fingerprint(path)[:2])

    return hear


def matches_of(a, b):
    """Also checks that the order does not matter, and that the index would have proposed the pair."""
    found = compare(a, b, Thresholds())
    assert {match.swapped for match in compare(b, a, Thresholds())} == set(found)
    for first, second in ((a, b), (b, a)) if found else ():
        assert propose([(2, landmarks(second.packed))], [Table.of([(1, landmarks(first.packed))])])
    return found


def cut(samples, start, end):
    return samples[round(start * RATE) : round(end * RATE)]


def filtered(samples, *steps):
    graph = av.filter.Graph()
    source = graph.add_abuffer(format="flt", sample_rate=RATE, layout="mono")
    nodes = [graph.add(*step.split("=", 1)) for step in (*steps, "aformat=flt", "abuffersink")]
    graph.link_nodes(source, *nodes).configure()
    frame = av.AudioFrame.from_ndarray(samples[None].astype(np.float32), "flt", "mono")
    frame.rate, frame.pts = RATE, 0
    graph.push(frame)
    graph.push(None)
    runs = []
    with pytest.raises(av.EOFError):
        while True:
            runs.append(graph.pull().to_ndarray()[0])
    return np.concatenate(runs)


def rain(seed, seconds):
    random = np.random.default_rng(seed)
    drops = random.standard_normal(seconds * RATE) * (0.02 + 0.3 * (random.random(seconds * RATE) < 0.002))
    return np.convolve(drops, 0.8 ** np.arange(20), "same")


def spans_of(matches):
    return np.array([(*match.a.span, *match.b.span) for match in matches])


@both_sounds
@pytest.mark.parametrize("suffix", [".mp3", pytest.param(".opus", marks=pytest.mark.slow)])
def test_a_re_encode_is_one_whole_plain_copy(heard, sound, suffix):
    (match,) = matches_of(heard(sound), heard(sound, suffix))
    assert (match.rule, match.changes) == (Rule.SAME_SOUND, {Change.RE_ENCODED})
    assert spans_of([match])[0] == pytest.approx([0, 16, 0, 16], abs=0.02)


@both_sounds
def test_an_excerpt_is_placed_and_is_the_trimmed_side(heard, sound):
    (match,) = matches_of(heard(sound), heard(cut(sound, 5.37, 9.5), ".mp3"))
    assert spans_of([match])[0] == pytest.approx([5.37, 9.5, 0, 4.13], abs=0.02)
    assert (match.rule, match.a.edits, match.b.edits) == (Rule.SAME_SOUND, set(), {Change.TRIMMED})


@both_sounds
def test_a_re_cut_has_a_match_for_each_piece(heard, sound):
    other = speech(9, 3, RATE)[0]
    found = matches_of(heard(sound), heard(np.concatenate([cut(sound, 10, 15), other, cut(sound, 1.5, 7)])))
    assert spans_of(found) == pytest.approx(np.array([[1.5, 7, 8, 13.5], [10, 15, 0, 5]]), abs=0.2)
    assert {match.rule for match in found} == {Rule.SAME_SOUND}


@pytest.mark.parametrize(
    ("sound", "near"), [(SONG, 0.2), (TALK, 0.2), (rain(1, 16), 0.5)], ids=["song", "talk", "rain"]
)
def test_a_replaced_stretch_is_left_out(heard, sound, near):
    found = matches_of(heard(sound), heard(np.concatenate([cut(sound, 0, 7), rain(2, 2), cut(sound, 9, 16)])))
    assert spans_of(found) == pytest.approx(np.array([[0, 7, 0, 7], [9, 16, 9, 16]]), abs=near)


@pytest.mark.slow
def test_a_copy_runs_on_through_silence_and_line_up_tone(heard):
    tone, silence = 0.1 * np.sin(2 * np.pi * 1000 * TIMES), np.zeros(10 * RATE)
    sound = np.concatenate([tone, cut(TALK, 0, 5), silence, cut(TALK, 5, 10), silence])
    assert spans_of(matches_of(heard(sound), heard(sound, ".mp3"))) == pytest.approx(
        np.array([[0, 40, 0, 40]]), abs=0.02
    )


@both_sounds
@pytest.mark.parametrize("speed", [0.85, 1.001, 1.042, 1.15])
def test_a_change_of_speed_is_measured(heard, sound, speed):
    (match,) = matches_of(heard(sound), heard(sound, rate=round(RATE * speed)))
    assert match.rule is Rule.SAME_SOUND
    assert spans_of([match])[0] == pytest.approx([0, 16, 0, 16 / speed], abs=0.05)
    assert speed < 1.01 or match.changes == {Change.RE_ENCODED, Change.SPEED}


@both_sounds
@pytest.mark.parametrize("tempo", [0.85, 1.15])
def test_a_change_of_tempo_is_measured(heard, sound, tempo):
    (match,) = matches_of(heard(sound), heard(filtered(sound, f"atempo={tempo}")))
    assert (match.rule, match.changes) == (Rule.SAME_SOUND, {Change.RE_ENCODED, Change.TEMPO})
    assert spans_of([match])[0] == pytest.approx([0, 16, 0, 16 / tempo], abs=0.1)


@pytest.mark.parametrize(
    ("steps", "change"),
    [(["volume=0.1"], Change.LEVEL), (["bass=g=8"], Change.TONE), (["highpass=300", "lowpass=3400"] * 3, Change.TONE)],
)
def test_level_and_tone_are_named(heard, steps, change):
    (match,) = matches_of(heard(SONG), heard(filtered(SONG, *steps)))
    assert match.rule is Rule.SAME_SOUND
    assert change in match.changes


@both_sounds
def test_a_microphone_across_a_noisy_room_heard_the_same_moment(heard, sound):
    far = filtered(cut(sound, 4.2, 14.2), "highpass=180", "aecho=0.8:0.8:19|53|71:0.5|0.3|0.2")[: len(TIMES)]
    noise = rain(3, 10)
    (match,) = matches_of(heard(sound), heard(far + noise * far.std() / noise.std() * 0.7))
    assert (match.rule, match.shift) == (Rule.SAME_MOMENT, pytest.approx(-4.2, abs=0.05))


def test_music_under_a_voice_is_no_copy(heard):
    (match,) = matches_of(heard(SONG), heard(SONG + TALK * SONG.std() / TALK.std()))
    assert (match.rule, match.shift) == (Rule.SAME_MOMENT, pytest.approx(0, abs=0.02))


@pytest.mark.slow
@pytest.mark.parametrize("speed", [1, 1.1])
def test_a_loop_matches_its_copy_once(heard, speed):
    loop = np.tile(cut(SONG, 0, 2.345), 20)
    found = matches_of(heard(loop), heard(loop, rate=round(RATE * speed)))
    assert spans_of(found) == pytest.approx(np.array([[0, 46.9, 0, 46.9 / speed]]), abs=0.1)


def test_an_excerpt_that_holds_a_chorus_matches_only_where_it_was_cut(heard):
    chorus = cut(SONG, 0, 6)
    song = np.concatenate([chorus, cut(SONG, 6, 11), chorus, cut(SONG, 11, 16), chorus])
    found = matches_of(heard(song), heard(cut(song, 10, 18), ".mp3"))
    assert spans_of(found) == pytest.approx(np.array([[10, 18, 0, 8]]), abs=0.05)


def test_a_recording_shorter_than_a_match_still_matches_its_copy(heard):
    (match,) = matches_of(heard(cut(SONG, 0, 1.8)), heard(cut(SONG, 0, 1.8), ".mp3"))
    assert match.rule is Rule.SAME_SOUND


SIGNALS = {
    "silence": 0 * TIMES,
    "tone": 0.5 * np.sin(2 * np.pi * 997 * TIMES),
    "chord": 0.2 * (np.sin(2 * np.pi * 350 * TIMES) + np.sin(2 * np.pi * 440 * TIMES)),
    "square": 0.3 * np.sign(np.sin(2 * np.pi * 220 * TIMES)),
    "sweep": 0.5 * np.sin(2 * np.pi * 100 * 2 ** (TIMES / 2) * 2 / np.log(2)),
    "pips": 0.5 * np.sin(2 * np.pi * 1000 * TIMES) * (TIMES % 0.5 < 0.1),
    "hum": sum(0.1 / overtone * np.sin(2 * np.pi * 50 * overtone * TIMES) for overtone in range(1, 30)),
    "clicks": 0.9 * (np.arange(len(TIMES)) % 5000 == 0),
    "metronome": np.resize(np.pad(rain(4, 1)[:600] * 5 * np.exp(-np.arange(600) / 150), (0, 6400)), len(TIMES)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SIGNALS)
def test_test_signals_match_nothing(heard, name):
    signal = heard(SIGNALS[name])
    assert matches_of(signal, heard(SIGNALS[name], ".flac")) == matches_of(signal, heard(SIGNALS[name], ".mp3")) == []


def test_rain_matches_its_copy_and_no_other_rain(heard):
    storm = rain(5, 20)
    first = heard(cut(storm, 0, 10))
    assert [match.rule for match in matches_of(first, heard(cut(storm, 0, 10), ".mp3"))] == [Rule.SAME_SOUND]
    assert matches_of(first, heard(cut(storm, 10, 20))) == []


@both_sounds
def test_two_stretches_of_one_recording_do_not_match(heard, sound):
    assert matches_of(heard(cut(sound, 0, 8)), heard(cut(sound, 8, 16))) == []


def test_an_explanation_gives_the_shift_or_the_stage_that_failed(heard):
    song, excerpt = heard(SONG), heard(cut(SONG, 3, 9))
    explain = medium_of(song.packed).explain
    found = explain(song, excerpt, Thresholds())
    assert (found.stage, found.shift) == (Stage.MATCHED, pytest.approx(-3, abs=0.02))
    assert found.votes_by_shift.x[np.argmax(found.votes_by_shift.y)] == pytest.approx(-3, abs=0.02)
    assert "silent" in explain(song, heard(SIGNALS["silence"]), Thresholds()).sentence
    assert explain(song, excerpt, Thresholds(votes=40)).stage is Stage.VOTES
