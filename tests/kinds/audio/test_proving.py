"""Which of two recordings may go, by their decoded sound. The matches are made by hand, and name no change."""

from itertools import count

import numpy as np
import pytest
from recording_tags import id3, retagged
from recordings import RATE, decoded, make_recording, music, speech

from provena_desktop.kinds.audio.prove import prove, verify
from provena_desktop.kinds.audio.verify import reasons
from provena_desktop.kinds.sound_check import reasons as shared
from provena_desktop.model.content import Facts
from provena_desktop.model.match import Match, Rule, Side
from provena_desktop.model.proof import Later
from provena_desktop.model.spans import Span

SECONDS = 2.5
SONG = 3 * music(1, SECONDS)
TIME = np.arange(SONG.shape[1]) / RATE
MAY_GO, TOSS_UP = (Later.DROPPED, set()), (Later.NEITHER, set())


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("recordings"), count()
    return lambda sound, suffix, *rate, **how: make_recording(folder / f"{next(numbers)}{suffix}", sound, *rate, **how)


@pytest.fixture(scope="module")
def master(save):
    return save(SONG, ".flac")


def matched(seconds=SECONDS, shift=0.0):
    return Match(Side(1, Span(0, seconds)), Side(2, Span(shift, shift + seconds)), Rule.SAME_SOUND)


def proof_of(dropped, kept, seconds=SECONDS, shift=0.0):
    return prove(dropped, kept, [matched(seconds, shift)], (Facts(seconds), Facts(SECONDS)), lambda: None)


def verdict(*pair, **where):
    proof = proof_of(*pair, **where)
    return proof.generation, {loss.why for loss in proof.sound.losses}


def filtered(sound, gain):
    return np.fft.irfft(np.fft.rfft(sound) * gain(np.fft.rfftfreq(sound.shape[1], 1 / RATE)), sound.shape[1])


def during(start, end):
    return (start <= TIME) & (end > TIME)


@pytest.mark.parametrize(("suffix", "bit_rate"), [(".mp3", 128_000), (".m4a", 96_000), (".opus", 64_000)])
def test_a_lossy_copy_may_go_and_its_master_may_not(suffix, bit_rate, save, master):
    copy = save(SONG, suffix, bit_rate=bit_rate)
    assert verdict(copy, master) == MAY_GO
    assert verdict(master, copy)[1]


def test_a_flac_or_a_bloated_copy_does_not_beat_the_mp3_that_it_was_made_from(save):
    source = save(SONG * 2.5, ".mp3", bit_rate=128_000)
    assert np.abs(decoded(source)).max() > 1
    for copy in save(decoded(source), ".flac"), save(decoded(source), ".mp3", bit_rate=320_000):
        assert verdict(copy, source) == MAY_GO
        assert verdict(source, copy)[0] is Later.KEPT


@pytest.mark.parametrize(
    ("suffix", "again", "cut"),
    [
        (".mp3", ".mp3", 97),
        (".mp3", ".mp3", 0),
        (".mp3", ".m4a", 0),
        (".mp3", ".opus", 0),
        (".m4a", ".m4a", 97),
        (".m4a", ".m4a", 0),
        (".opus", ".opus", 97),
        (".opus", ".m4a", 0),
    ],
)
def test_a_first_encode_stays_beside_a_flac_of_its_own_re_encode(suffix, again, cut, save):
    first = save(SONG, suffix, bit_rate=96_000)
    second = save(decoded(first)[:, cut:], again, bit_rate=96_000)
    assert verdict(first, save(decoded(second), ".flac"), shift=-cut / RATE)[0] is not Later.DROPPED


def test_a_copy_shows_its_direction_at_another_rate_and_from_another_sample_on(save, master):
    copy = save(decoded(master, 48_000)[:, 4801:], ".mp3", 48_000, bit_rate=128_000)
    assert verdict(copy, master, seconds=2.4, shift=0.1) == MAY_GO
    assert verdict(save(SONG, ".m4a", bit_rate=96_000), save(decoded(master, 96_000), ".flac", 96_000)) == MAY_GO


def test_a_flac_that_has_been_through_a_codec_does_not_beat_a_better_mp3(save):
    better = save(SONG, ".mp3", bit_rate=192_000)
    assert verdict(better, save(decoded(save(SONG, ".m4a", bit_rate=96_000)), ".flac"))[1]
    assert verdict(better, save(decoded(save(decoded(better), ".mp3", bit_rate=320_000)), ".flac"))[0] is Later.KEPT


WORKS = {
    "more bass": (lambda: filtered(SONG, lambda hertz: 1 + 0.2 / (1 + (hertz / 200) ** 2)), reasons.TONE),
    "ducked": (lambda: SONG * (1 - 0.2 * during(1, 1.6)), reasons.DYNAMICS),
    "wider": (lambda: SONG + 0.2 * (SONG - SONG[::-1]), reasons.CHANNELS),
    "swapped": (lambda: SONG[::-1], reasons.CHANNELS),
    "without its middle": (lambda: SONG[:1] - SONG[1:], reasons.CHANNELS),
    "quieter": (lambda: SONG / 2, reasons.LEVEL),
    "with a faint voice": (lambda: SONG + 0.25 * speech(2, SECONDS) * during(0.8, 1.8), shared.OTHER),
    "with an echo": (lambda: SONG + 0.1 * np.roll(SONG, 2000, axis=1), None),
}


@pytest.mark.parametrize("name", WORKS)
def test_a_remaster_or_another_mix_stays(name, save, master):
    make, why = WORKS[name]
    lost = verdict(save(make(), ".mp3", bit_rate=192_000), master)[1]
    assert why in lost if why else lost


@pytest.mark.slow
def test_the_same_samples_in_two_formats_are_a_toss_up_and_an_excerpt_may_go(save, master):
    assert verdict(save(decoded(master), ".wav"), master) == TOSS_UP
    excerpt = decoded(master)[:, RATE:]
    assert verdict(save(excerpt, ".wav"), master, seconds=1.5, shift=1.0) == MAY_GO
    excerpt[:, RATE // 2 :][:, :400] *= 0.9
    assert verdict(save(excerpt, ".wav"), master, seconds=1.5, shift=1.0)[1] == {shared.OTHER}


@pytest.mark.slow
def test_more_bits_or_a_higher_rate_count_only_with_sound_in_them(save, master):
    deep = save(SONG, ".flac", is_deep=True)
    assert verdict(master, deep) == MAY_GO
    assert verdict(deep, master)[1] == {shared.CLEANER}
    assert verdict(master, save(decoded(master), ".flac", is_deep=True)) == TOSS_UP
    upsampled = save(decoded(master, 48_000), ".flac", 48_000)
    assert verdict(master, upsampled)[0] is Later.NEITHER
    assert reasons.RATE in verdict(upsampled, master)[1]


@pytest.mark.slow
def test_what_the_keeper_lacks_at_its_end_or_in_a_gap_is_placed(save):
    copy = save(SONG, ".mp3", bit_rate=128_000)
    for keeper, second in (SONG[:, : -RATE // 4], 2.35), (SONG * ~during(1, 1.15), 1.07):
        differences = verify(copy, save(keeper, ".flac"), matched(), lambda: None)
        assert any(each.span.holds(second) for each in differences)


@pytest.mark.slow
def test_a_very_faint_original_and_a_mix_of_many_channels_stay(save, master):
    assert verdict(save(SONG / 30_000, ".wav", codec="pcm_f32le"), master)[1] == {reasons.FAINT}
    tracks = save(np.vstack([SONG, SONG[:, ::-1], SONG[::-1] / 2]), ".wav")
    assert reasons.CHANNELS in verdict(save(SONG + SONG[:, ::-1] / 2, ".wav"), tracks)[1]


def test_a_keeper_that_was_turned_up_past_full_scale_holds_less(save):
    louder = save(SONG * 1.1 / np.abs(SONG).max(), ".flac")
    assert shared.UNCLIPPED in verdict(save(SONG, ".mp3", bit_rate=128_000), louder)[1]


def test_other_tags_leave_the_streams_the_same(save):
    mp3 = save(SONG, ".mp3")
    (other := mp3.with_stem("retagged")).write_bytes(retagged(mp3.read_bytes(), id3((b"TIT2", b"\3Song"))))
    assert proof_of(mp3, other).has_same_streams
    assert not proof_of(mp3, save(SONG[::-1], ".mp3")).has_same_streams
