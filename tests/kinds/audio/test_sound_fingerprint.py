"""Reading a recording, or a video's soundtrack, for its fingerprint."""

import wave
from io import BytesIO

import numpy as np
import pytest
from clips import make_clip
from PIL import Image
from recordings import make_recording, music
from remux import remux

from provena_desktop.kinds import medium_of
from provena_desktop.kinds.audio.fingerprint.fingerprint import Fingerprint
from provena_desktop.kinds.audio.fingerprint.spectrum import Analyser
from provena_desktop.kinds.audio.fingerprint.take import take_fingerprint
from provena_desktop.kinds.steps import compare
from provena_desktop.media.writer import SOUND_RATE, Encoding, write_video
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import DamagedFingerprint, Unreadable
from provena_desktop.model.match import Rule
from provena_desktop.model.thresholds import Thresholds

RATE = 16_000
SONG = music(1, 4, RATE).mean(axis=0, keepdims=True)


def matches_of(a, b):
    sides = (Fingerprinted(number, *take_fingerprint(path)[:2]) for number, path in enumerate((a, b)))
    return compare(*sides, Thresholds())


def match_of(a, b):
    (match,) = matches_of(a, b)
    return match


def as_wave(path, channels, rate=RATE):
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, rate, 0, "NONE", ""))
        file.writeframes((np.transpose(channels) * 32767).astype("<i2").tobytes())
    return path


@pytest.fixture
def song(tmp_path):
    return as_wave(tmp_path / "song.wav", SONG)


@pytest.mark.parametrize(
    ("suffix", "codec", "depth"),
    [("flac", "flac", 16), ("aiff", "pcm_s16be", 16), ("wv", "wavpack", 16), ("m4a", "aac", 0), ("wma", "wmav2", 0)],
)
def test_each_format_is_read_and_matches_its_source(tmp_path, song, suffix, codec, depth):
    path = make_recording(tmp_path / f"copy.{suffix}", SONG, RATE, bit_rate=48_000)
    facts = take_fingerprint(BytesIO(path.read_bytes())).facts
    assert (facts.codec, facts.depth, facts.width, facts.audible, facts.damaged) == (codec, depth, 0, True, False)
    assert facts.seconds == pytest.approx(4, abs=0.1)
    assert match_of(song, path).shift == pytest.approx(0, abs=0.07)


@pytest.mark.parametrize("gains", [(1, -1), (0, 1), (0, 0, 0, 0, 0, 0, 0, 0, 1, 0.5), (1, -1, 0, 0.1)])
def test_sound_is_heard_on_any_channel_and_in_any_phase(tmp_path, song, gains):
    assert match_of(song, as_wave(tmp_path / "wired.wav", np.outer(gains, SONG))).rule is Rule.SAME_SOUND


def test_only_true_silence_is_blank(tmp_path):
    rate, silence = 32_000, np.zeros(96_000)
    whistle = 0.1 * np.sin(np.arange(3 * rate) * 2 * np.pi * 12_000 / rate)  # above all that is fingerprinted
    facts = take_fingerprint(as_wave(tmp_path / "a.wav", [np.concatenate([whistle, silence, whistle / 100])], rate))[0]
    assert np.array(facts.blank) == pytest.approx(np.array([[3, 6]]), abs=0.11)
    silent = take_fingerprint(as_wave(tmp_path / "b.wav", [silence], rate)).facts
    assert (facts.audible, silent.audible, silent.blank) == (True, False, ((0, 3),))


def test_samples_that_are_no_numbers_are_passed_over(tmp_path, song):
    broken = SONG.copy()
    broken[0, [100, 200]] = np.nan, np.inf
    assert match_of(song, make_recording(tmp_path / "broken.wav", broken, RATE, codec="pcm_f32le")).votes > 30


@pytest.mark.parametrize("clock", [0, 100])
def test_a_soundtrack_counts_from_the_first_picture_and_keeps_its_gaps(tmp_path, clock):
    sound, pictures = music(1, 10, SOUND_RATE).mean(axis=0), [np.zeros((16, 16, 3), np.uint8)] * 50
    write_video(whole := tmp_path / "whole.mkv", pictures, Encoding(rate=5), [sound])
    holed = remux(
        whole,
        tmp_path / "holed.mkv",
        lambda time: time + clock,
        lambda kind, time: kind == "video" or 1.5 < time < 5 or time > 6,
    )
    found = np.array([(match.shift, *match.b.span) for match in matches_of(whole, holed)])
    assert found[:, 0] == pytest.approx(0, abs=0.02)
    assert found[:, 1:] == pytest.approx(np.array([[1.5, 5], [6, 10]]), abs=0.2)


def test_a_file_without_sound_is_unreadable(tmp_path):
    with pytest.raises(Unreadable, match="holds no sound"):
        take_fingerprint(make_clip(tmp_path / "mute.mp4", seconds=0.2, size=(32, 32)))
    with pytest.raises(Unreadable):
        take_fingerprint(as_wave(tmp_path / "empty.wav", [[]]))


def test_a_recording_that_was_cut_off_is_damaged(tmp_path):
    whole = make_recording(tmp_path / "song.flac", SONG, RATE).read_bytes()
    facts = take_fingerprint(BytesIO(whole[: len(whole) // 2])).facts
    assert facts.damaged
    assert 1 < facts.seconds < 2.5


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["wav", "flac", "mp3", "m4a"])
def test_a_corrupted_recording_is_read_or_refused(tmp_path, suffix):
    whole = make_recording(tmp_path / f"song.{suffix}", SONG[:, :6000], RATE, bit_rate=32_000).read_bytes()
    random, read = np.random.default_rng(0), 0
    for _ in range(12):
        broken = np.frombuffer(whole, np.uint8).copy()
        broken[random.integers(0, [60, *[len(whole)] * 5])] = random.integers(0, 256, 6)
        try:
            read += Fingerprint.unpack(take_fingerprint(BytesIO(broken.tobytes())).fingerprint).seconds > 0
        except Unreadable:
            continue
    assert read


def test_the_fingerprint_is_the_same_however_the_samples_arrive_and_comes_back_from_its_bytes():
    samples, prints = (np.random.default_rng(0).standard_normal(300_000) / 10).astype(np.float32), []
    for pieces in 1, 37:
        analyser = Analyser()
        for run in np.array_split(samples, pieces):
            analyser.add(run)
        prints.append(analyser.finish(37.5))
    assert prints[0].pack() == prints[1].pack()
    back = Fingerprint.unpack(prints[0].pack())
    assert all(map(np.array_equal, (*back.landmarks, back.sketch), (*prints[0].landmarks, prints[0].sketch)))


def test_a_damaged_fingerprint_is_told(song):
    packed = take_fingerprint(song).fingerprint
    for features in None, packed.features[:-1], packed.features[:50] + b"?" + packed.features[51:]:
        with pytest.raises(DamagedFingerprint):
            medium_of(packed).check(packed._replace(features=features))


def test_waveforms_show_where_the_sound_is(tmp_path):
    path = as_wave(tmp_path / "late.wav", np.pad(SONG, ((0, 0), (4 * RATE, 0))))
    facts, packed, thumbnail = take_fingerprint(path)
    for jpeg in thumbnail, *medium_of(packed).stills(path, facts, [4.0]):
        left, right = (half.mean() for half in np.hsplit(np.asarray(Image.open(BytesIO(jpeg))), 2))
        assert right > 10 * left
