"""Which sound a kept file holds. Each file has a tiny picture, and the matches are made by hand."""

from fractions import Fraction
from itertools import count

import av
import numpy as np
import pytest

from provena_desktop.kinds.sound_check import reasons
from provena_desktop.kinds.sound_check.compare import compare_sound
from provena_desktop.media.channels import ChannelReader, sound_tracks
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.proof import Later, SoundFinding
from provena_desktop.model.spans import Span

RATE = 48_000
TIME = np.arange(3 * RATE) / RATE
MAY_GO = SoundFinding((), Later.DROPPED)


def voice(seed, seconds=3):
    """Syllables of a gliding note with overtones, over breath."""
    random, time = np.random.default_rng(seed), np.arange(seconds * RATE) / RATE

    def wander(low, high):
        return np.interp(time, np.arange(5 * seconds + 1) / 5, random.uniform(low, high, 5 * seconds + 1))

    phase = 2 * np.pi * np.cumsum(wander(110, 240)) / RATE
    note = sum(np.sin(overtone * phase) / overtone for overtone in range(1, 16))
    return wander(0.15, 1) ** 2 * (0.2 * note + random.normal(0, 0.01, len(time)))


VOICE, OTHER_VOICE = voice(1), voice(2)


def during(start, end):
    return (start <= TIME) & (end > TIME)


def decoded(path):
    reader = ChannelReader(sound_tracks(path)[0], RATE, 0, lambda: None)
    return reader.read(0, len(TIME))


@pytest.fixture
def clip(tmp_path):
    numbers = count()

    def write(*tracks, kilobits=None, codec=None, rate=RATE, suffix=".mov", start=0, picture_start=0):
        path = tmp_path / f"{next(numbers)}{suffix}"
        with av.open(str(path), "w") as container:
            picture = container.add_stream("mpeg4", 5, width=16, height=16)
            streams = []
            for samples in map(np.atleast_2d, tracks):
                layout = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}[len(samples)]
                stream = container.add_stream(codec or ("aac" if kilobits else "pcm_s16le"), rate, layout=layout)
                stream.bit_rate = 1000 * (kilobits or 0)
                frame = av.AudioFrame.from_ndarray(samples.T.reshape(1, -1).astype(np.float32), "flt", layout)
                frame.rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), round(start * RATE)
                streams.append((stream, frame))
            for number in range(15):
                frame = av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8))
                frame.pts = number + 5 * picture_start
                container.mux(picture.encode(frame))
            container.mux(picture.encode())
            for stream, frame in streams:
                container.mux([*stream.encode(frame), *stream.encode()])
        return path

    return write


def compare(dropped, kept, *spans):
    sides = [(Side(1, Span(*ours)), Side(2, Span(*theirs))) for ours, theirs in spans or [((0, 3), (0, 3))]]
    return compare_sound(dropped, kept, [Match(*pair, Rule.MOTION_AGREES) for pair in sides], lambda: None)


def whys(finding):
    return {loss.why for loss in finding.losses}


def extent(finding):
    return min(loss.span.start for loss in finding.losses), max(loss.span.end for loss in finding.losses)


@pytest.mark.parametrize(
    "coding",
    [
        {"kilobits": 64, "rate": 44_100},
        {"kilobits": 24},
        {"kilobits": 24, "codec": "libopus", "suffix": ".mkv"},
        {"kilobits": 48, "codec": "libmp3lame", "suffix": ".avi"},
    ],
)
def test_a_re_encode_may_go_and_its_source_may_not(clip, coding):
    source, copy = clip(VOICE), clip(VOICE / 2, **coding)
    assert compare(copy, source) == MAY_GO
    assert reasons.LOSSLESS in whys(compare(source, copy))
    assert compare(source, copy).later == Later.KEPT


def test_the_same_sound_shows_no_direction(clip):
    assert compare(clip(VOICE), clip(VOICE, codec="flac", suffix=".mkv")) == SoundFinding()


def test_a_heavier_file_is_better_unless_it_was_made_from_the_lighter(clip):
    source = clip(VOICE, kilobits=160)
    light = clip(decoded(source), kilobits=32)
    assert reasons.CLEANER in whys(compare(source, light))
    assert compare(clip(decoded(light), kilobits=160), light) == MAY_GO
    assert compare(clip(decoded(light)), light) == MAY_GO
    assert compare(light, clip(decoded(light))).later == Later.KEPT


def test_more_bits_are_better(clip):
    assert whys(compare(clip(VOICE, codec="pcm_s24le"), clip(VOICE))) == {reasons.CLEANER}


def test_a_mix_is_in_its_channels_but_they_are_not_in_it(clip):
    apart, mixed = clip([VOICE, OTHER_VOICE]), clip([0.5 * VOICE + 0.4 * OTHER_VOICE] * 2)
    assert compare(mixed, apart) == MAY_GO
    assert reasons.CHANNEL in whys(compare(apart, mixed))


def test_an_upmix_adds_nothing(clip):
    assert not compare(clip([VOICE, VOICE]), clip(VOICE)).losses


def test_each_of_eight_channels_counts(clip):
    assert compare(clip([VOICE] * 7 + [OTHER_VOICE / 10]), clip([VOICE] * 7 + [0 * VOICE])).losses


def test_each_track_is_looked_for_in_every_kept_one(clip):
    both = clip(VOICE, OTHER_VOICE)
    assert not compare(clip(OTHER_VOICE), both).losses
    assert not compare(clip((VOICE + OTHER_VOICE) / 2), both).losses
    assert reasons.OTHER in whys(compare(both, clip(VOICE)))


@pytest.mark.parametrize("sound", [[VOICE, -VOICE], 0.003 * np.sin(2 * np.pi * 6500 * TIME)], ids=["opposed", "high"])
def test_any_sound_is_more_than_none(clip, sound):
    loud, mute = clip(sound), clip()
    assert extent(compare(loud, mute)) == pytest.approx((0, 3), abs=0.1)
    assert compare(mute, loud) == compare(clip(0 * VOICE), loud) == MAY_GO


def test_silence_is_nothing(clip):
    assert compare(clip(0 * VOICE), clip()) == SoundFinding()


def test_sound_past_the_picture_counts(clip):
    sound = voice(3, 13)
    long, short = clip(sound), clip(sound[: 3 * RATE])
    assert extent(compare(long, short)) == pytest.approx((3, 13), abs=0.15)
    assert not compare(short, long).losses


def test_sound_before_the_picture_counts(clip):
    sound = voice(3, 4)
    early = clip(sound, picture_start=1, suffix=".mkv")
    assert extent(compare(early, clip(sound[RATE:]))) == pytest.approx((-1, 0), abs=0.15)


def test_a_fix_of_sync_shows_both_ways(clip):
    first, fixed = clip(VOICE, kilobits=96), clip(VOICE, kilobits=96, start=0.12, suffix=".mkv")
    assert reasons.SYNC in whys(compare(first, fixed)) & whys(compare(fixed, first))


CORRECTIONS = {
    "muted": (VOICE * ~during(2, 2.3), (2, 2.3)),
    "bleeped": (np.where(during(2, 2.3), 0.1 * np.sin(2 * np.pi * 1000 * TIME), VOICE), (2, 2.3)),
    "other word": (np.where(during(2, 2.3), OTHER_VOICE, VOICE), (2, 2.3)),
    "click": (VOICE + 0.5 * during(2, 2.0005), (2, 2)),
    "faint bird": (VOICE + 0.02 * during(1, 1.2) * np.sin(2 * np.pi * 7000 * TIME), (1, 1.2)),
    "fade": (VOICE * np.minimum(TIME / 0.8, 1), (0.1, 0.4)),
    "hum": (VOICE + 0.004 * np.sin(2 * np.pi * 50 * TIME), (0, 3)),
    "bed": (VOICE + OTHER_VOICE / 8, None),
}


@pytest.mark.parametrize("name", CORRECTIONS)
def test_a_correction_shows_both_ways(clip, name):
    sound, span = CORRECTIONS[name]
    pair = clip(VOICE, kilobits=96), clip(sound, kilobits=96)
    for finding in compare(*pair), compare(*pair[::-1]):
        assert finding.losses
        assert span is None or extent(finding) == pytest.approx(span, abs=0.3)


def test_a_mute_shows_even_in_a_pause(clip):
    room = np.random.default_rng(0).normal(0, 4e-4, len(TIME))
    paused = VOICE * ~during(1.5, 2.8) + room
    pair = clip(paused, kilobits=96), clip(paused * ~during(2, 2.4), kilobits=96)
    assert whys(compare(*pair)) == {reasons.OTHER}
    assert whys(compare(*pair[::-1])) == {reasons.CORRECTED}


def test_a_mute_that_lasts_for_many_seconds_shows(clip):
    sound = voice(3, 22)
    muted = clip(sound * (np.arange(len(sound)) > 11 * RATE))
    assert reasons.CORRECTED in whys(compare(muted, clip(sound), ((0, 22), (0, 22))))


def test_a_clipped_keeper_is_worse(clip):
    clipped = clip(np.clip(5 * VOICE, -0.9, 0.9), kilobits=128)
    assert reasons.UNCLIPPED in whys(compare(clip(VOICE, kilobits=128), clipped))


def test_a_re_cut_is_found_along_each_match(clip):
    sound = voice(3, 12)
    cut = clip(np.r_[sound[9 * RATE : 11 * RATE], sound[RATE : 2 * RATE]], kilobits=64)
    assert compare(cut, clip(sound), ((0, 1.96), (9.03, 10.99)), ((2.04, 3), (1.04, 2))) == MAY_GO
    assert extent(compare(cut, clip(sound), ((0, 2), (9, 11)))) == pytest.approx((2, 3), abs=0.15)


def test_sound_that_was_sped_up_with_its_picture_is_held(clip):
    spectrum = np.fft.rfft(VOICE)[: len(VOICE) // 3 + 1]
    assert not compare(clip(np.fft.irfft(spectrum) / 2, kilobits=64), clip(VOICE), ((0, 2), (0, 3))).losses


def test_sound_that_cannot_be_decoded_is_a_loss(clip):
    whole, damaged = clip(VOICE, kilobits=96), clip(VOICE, kilobits=96)
    with av.open(str(damaged)) as container:
        packet = [each for each in container.demux(audio=0) if each.size][70]
    with damaged.open("r+b") as file:
        file.seek(packet.pos)
        file.write(b"\x55" * packet.size)
    assert reasons.UNREAD in whys(compare(damaged, whole))


def test_a_file_that_is_no_video_is_unreadable(clip, tmp_path):
    (tmp_path / "text.mp4").write_text("not a video")
    with pytest.raises(Unreadable):
        compare(tmp_path / "text.mp4", clip(VOICE))
