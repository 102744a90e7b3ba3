"""Whether one file's streams lie in another byte for byte, as after a remux or a lossless cut."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

import numpy as np

from provena_desktop.media.packets import Packets, Track
from provena_desktop.media.staging import read_staging
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.match import Match
from provena_desktop.model.proof import SameStreams

# Seconds by which times may differ, as containers round to the millisecond. Higher values hide a change of pace.
_ROUNDING = 0.0021
# Seconds by which the last picture may be held longer, since containers guess its length. Higher values lose a hold.
_LAST_PICTURE = 0.11
# Seconds by which sound may lie elsewhere against the picture: one packet of priming. Higher values hide a correction.
_PRIMING = 0.025
# Seconds that a first packet may last and be only priming, as at a low sample rate. Higher values lose sound.
_LONGEST_PRIMING = 0.07
# Seconds by which raw sound may lie elsewhere, as it has no priming. Higher values also take longer over silence.
_RAW_SYNC = 0.004
# Packets that are looked for before the rest is read. More give up later on files that differ.
_OPENING = 8
# Seconds past where the matches put them, in which they are looked for. Higher values give up later.
_SEARCH = 30.0
# Places that are tried, where the same packets recur as in a still. More take longer.
_MOST_PLACES = 64


def find_same_streams(
    dropped: Path, kept: Path, matches: Sequence[Match], on_progress: Callable[[], None]
) -> SameStreams:
    """Compares packets. Side `a` of each match is `dropped`. Sound counts only beside the same pictures.

    Raises `Unreadable` if a file cannot be opened. Damage further in only means that nothing is shown.
    """
    with closing(Packets(dropped, on_progress)) as a, closing(Packets(kept, on_progress)) as b:
        found = SameStreams(sound=not a.sounds)
        expected = min(matches, key=lambda match: match.a.span.start).shift if matches else math.inf
        with suppress(Unreadable):
            for shift in _picture_shifts(a, b, expected, expected):
                found = found._replace(pictures=True)
                if _has_all_sound(a, b, shift):
                    return SameStreams(True, True)
        return found


def find_start(
    part: Path, whole: Path, expected: float, latest: float, on_progress: Callable[[], None]
) -> float | None:
    """The second of `whole`, up to about `latest`, from which it holds every stream of `part` byte for byte."""
    with closing(Packets(part, on_progress)) as a, closing(Packets(whole, on_progress)) as b, suppress(Unreadable):
        for shift in _picture_shifts(a, b, expected, latest):
            if _has_all_sound(a, b, shift):
                return shift + _first_shown(a.pictures) - _first_shown(b.pictures)
    return None


def _first_shown(track: Track) -> float:
    return min((time for time, hidden in zip(track.times, track.is_hidden, strict=True) if not hidden), default=0.0)


def _has_all_sound(a: Packets, b: Packets, shift: float) -> bool:
    return all(any(_has_sound(a, own, b, other, shift) for other in b.sounds) for own in a.sounds)


def _picture_shifts(a: Packets, b: Packets, expected: float, latest: float) -> Iterator[float]:
    """The seconds that `b`'s clock is ahead, for each place where it shows all of `a`'s pictures."""
    own, other = a.pictures, b.pictures
    if own.form != other.form:
        return
    a.read(pictures=_OPENING)
    b.read(seconds=latest + _SEARCH)
    b.read(pictures=len(other.times) + _OPENING)
    if not own.digests or own.digests.tobytes() not in other.digests.tobytes():
        return
    if (staging := read_staging(a.path)) is None or staging != read_staging(b.path):
        return
    a.read()
    b.read(pictures=len(other.times) + len(own.times))
    b.read(seconds=latest + _SEARCH + own.end - own.times[0] + _SEARCH)
    if a.has_unread_pictures or not own.is_whole:
        return
    times, other_times = np.array(own.times), np.array(other.times)
    places = np.flatnonzero(np.array(other.digests) == np.uint64(own.digests[0]))
    places = places[np.argsort(np.abs(other_times[places] - other_times[0] - expected), kind="stable")]
    for place in islice(places[places + len(times) <= len(other_times)].tolist(), _MOST_PLACES):
        shifts = other_times[place : place + len(times)] - times
        is_held = own.end + shifts[0] <= other.end + _LAST_PICTURE
        if np.ptp(shifts) <= _ROUNDING and is_held and _lies_at(own, 0, other, place):
            yield float(shifts.mean())


def _lies_at(own: Track, first: int, other: Track, place: int, may_hide: int = 0) -> bool:
    """Whether the packets from `first` on are the other's from `place` on, and shown there past the first few."""
    there = slice(place, place + len(own.digests) - first)
    if own.digests[first:] != other.digests[there]:
        return False
    return not (np.array(other.is_hidden[there]) > np.array(own.is_hidden[first:]))[may_hide:].any()


def _has_sound(a: Packets, own: Track, b: Packets, other: Track, shift: float) -> bool:
    if own.form is None or own.form != other.form or not own.is_whole:
        return False
    if own.sample_size:
        return _has_samples(_steady(a, own), _steady(b, other), own, shift)
    if not own.times:
        return False
    b.read(seconds=own.end + shift - b.pictures.times[0] + _SEARCH)
    times, other_times = np.array(own.times) + shift, np.array(other.times)
    # The first packet only primes the decoder, and a muxer may hide it or leave it out.
    priming = int(len(times) > 1 and (own.is_hidden[0] or times[1] - times[0] <= _LONGEST_PRIMING))
    for first in range(1 + priming):
        for place in np.flatnonzero(np.abs(other_times - times[first]) <= _PRIMING)[:_MOST_PLACES].tolist():
            if not _lies_at(own, first, other, place, may_hide=priming):
                continue
            if np.abs(other_times[place : place + len(times) - first] - times[first:]).max() <= _PRIMING:
                return True
    return False


def _steady(file: Packets, track: Track) -> Iterator[tuple[float, bytes]]:
    """Raw sound, as long as it runs on without a gap."""
    start, size = None, 0
    for time, samples in file.raw_sound(track):
        start = time if start is None else start
        if not abs(time - start - size / track.sample_size / track.rate) <= _PRIMING:
            raise Unreadable("its sound has a gap")
        size += len(samples)
        yield time, samples


def _has_samples(
    own: Iterator[tuple[float, bytes]], other: Iterator[tuple[float, bytes]], track: Track, shift: float
) -> bool:
    """Whether the other's raw sound holds every sample of this, `shift` seconds later."""
    step, reach = track.sample_size, math.ceil(_RAW_SYNC * track.rate)
    held, places = b"", None  # `places` are where in `held` the next samples may lie
    for time, samples in own:
        if places is None:
            start, held = next(other, (math.inf, b""))
            if not held:
                return False
            middle = round((time + shift - start) * track.rate)
            places = [place * step for place in range(max(middle - reach, 0), middle + reach + 1)]
        while places:
            passed = min(places[0], len(held))
            held, places = held[passed:], [place - passed for place in places]
            if len(held) >= places[-1] + len(samples) or (more := next(other, None)) is None:
                break
            held += more[1]
        places = [place + len(samples) for place in places if held.startswith(samples, place)]
        if not places:
            return False
    return places is not None
