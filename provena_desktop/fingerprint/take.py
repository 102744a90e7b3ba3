"""Fingerprinting a video in one pass over its pictures and sound."""

import math
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from provena_desktop.fingerprint import loudness, views
from provena_desktop.fingerprint.detail import CYCLES, measure_detail
from provena_desktop.fingerprint.fingerprint import SAMPLES_PER_SECOND, SKETCH, Bytes, Fingerprint, Looks, Packed
from provena_desktop.fingerprint.sampling import Sample, Sampler
from provena_desktop.fingerprint.sketch import coarsened
from provena_desktop.media.container import Source
from provena_desktop.media.hardware import working_device
from provena_desktop.media.picture import Picture
from provena_desktop.media.reader import Reader
from provena_desktop.model import spans
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.spans import Span
from provena_desktop.model.video import Facts

_FEWEST_SAMPLES = 12  # a shorter clip is sampled again, more densely, so that it can collect its votes
_THUMBNAIL_BOX = (160, 90)
_THUMBNAIL_SECOND = 2  # past a fade-in, and early enough for most clips to have it


class Reading(NamedTuple):
    facts: Facts
    fingerprint: Packed
    thumbnail: bytes


def take_fingerprint(
    source: Source,
    rate: float = SAMPLES_PER_SECOND,
    on_packet: Callable[[float], None] = lambda share: None,
    threads: int = 1,
    hardware: bool = False,
) -> Reading:
    """Raises `Unreadable` with the cause. `on_packet` is told the share that is done, as decoding gets on.

    The number of `threads` does not change the result. With `hardware`, a graphics device decodes what it can.
    """
    if hardware and (device := working_device(source)):
        # Only software can tell a damaged file from one that the device fails at.
        with suppress(Unreadable):
            reading = _sample(partial(Reader, source, device=device), rate, on_packet)
            if not reading.facts.damaged:
                return reading
    reading = _sample(partial(Reader, source, threads=threads), rate, on_packet)
    # Threads patch over bad packets in an order of their own.
    return _sample(partial(Reader, source), rate, on_packet) if threads > 1 and reading.facts.damaged else reading


def _sample(open_reader: Callable[[float], Reader], rate: float, on_packet: Callable[[float], None]) -> Reading:
    reading = _read(open_reader, 1 / rate, on_packet)
    seconds = reading.facts.seconds
    if 0 < seconds * rate < _FEWEST_SAMPLES:
        # The grid is halved, so that a copy of a slightly different length is sampled at the same frames.
        halvings = math.ceil(math.log2(_FEWEST_SAMPLES / (seconds * rate)))
        return _read(open_reader, 1 / rate / 2**halvings, lambda share: on_packet(1.0))
    return reading


def _read(open_reader: Callable[[float], Reader], interval: float, on_packet: Callable[[float], None]) -> Reading:
    sampler, notes, sound = Sampler(interval), _Notes(), loudness.Loudness()
    with open_reader(interval) as reader:
        reader.on_packet = on_packet
        for item in reader.read(loudness.RATE):
            if isinstance(item, Picture):
                for sample in sampler.add(item):
                    notes.add(sample)
            else:
                sound.add(item)
        facts = reader.facts()
        for sample in sampler.until(max(facts.seconds, 0.01)):
            notes.add(sample)
        levels = sound.finish(reader.origin)
    heard = np.asarray((levels >= loudness.AUDIBLE).any(axis=(0, 2)))
    fingerprint = notes.finish(levels)
    flat = _spans_where(np.array(notes.flat), np.append(fingerprint.times, facts.seconds))
    blank = spans.subtract(flat, _spans_where(heard, np.arange(len(heard) + 1) / loudness.MOMENTS_PER_SECOND))
    return Reading(facts._replace(audible=bool(heard.any()), blank=tuple(blank)), fingerprint.pack(), notes.thumbnail)


def _spans_where(flags: np.ndarray, edges: np.ndarray) -> list[Span]:
    runs = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return [Span(round(float(edges[first]), 3), round(float(edges[end]), 3)) for first, end in runs]


class _Notes:
    """What is kept of each sample, as plain bytes, so that memory holds no more than the fingerprint."""

    def __init__(self) -> None:
        self.flat: list[bool] = []
        self.thumbnail = b""
        self._thumbnail_is_final = False
        self._columns: defaultdict[str, bytearray] = defaultdict(bytearray)
        self._seconds = 0
        self._sketch: Bytes | None = None

    def add(self, sample: Sample) -> None:
        columns, luma, picture, number = self._columns, sample.luma, sample.picture, len(self.flat)
        frame_hash, quality = views.hash_frame(luma)
        bars = views.find_bars(luma)
        area = views.picture_area(bars)
        self.flat.append(views.is_flat(luma))
        columns["times"] += np.float32(sample.time).tobytes()
        columns["hashes"] += frame_hash
        columns["quality"].append(quality)
        sketch = views.shrunk(luma, SKETCH)
        self._sketch = sketch if self._sketch is None or sample.starts_shot else coarsened(sketch, self._sketch)
        columns["sketches"] += self._sketch.tobytes()
        columns["bars"] += bytes(bars)
        columns["cuts"].append(sample.starts_shot)
        if not self.flat[-1]:
            shape = picture.display.width / picture.display.height
            for view, view_hash in views.hash_views(luma, number, area, shape):
                self._add_view(number, view, view_hash)
            for rank, (rect, view_hash) in enumerate(views.hash_landmarks(luma, number, area, shape)):
                self._add_view(number, views.View.LANDMARK + rank, view_hash)
                columns["landmarks"] += bytes(round(edge * 255) for edge in rect)
        while self._seconds <= sample.time + 0.1:
            columns["detail"] += measure_detail(picture.luma(*picture.stored_size), area).tobytes()
            columns["colours"] += (
                picture.rgb(32, 32).reshape(4, 8, 4, 8, 3).mean((1, 3)).round().astype(np.uint8).tobytes()
            )
            if not self._thumbnail_is_final and (not self.flat[-1] or not self.thumbnail):
                self.thumbnail = picture.jpeg(*_THUMBNAIL_BOX)
                self._thumbnail_is_final = self._seconds >= _THUMBNAIL_SECOND
            self._seconds += 1

    def _add_view(self, sample: int, view: int, view_hash: bytes) -> None:
        self._columns["view_samples"] += np.uint32(sample).tobytes()
        self._columns["view_kinds"].append(view)
        self._columns["view_hashes"] += view_hash

    def finish(self, sound: Bytes) -> Fingerprint:
        def column(name: str, dtype: type, *shape: int) -> np.ndarray:
            return np.frombuffer(self._columns[name], dtype).reshape(-1, *shape)

        looks = Looks(
            sketches=column("sketches", np.uint8, SKETCH, SKETCH),
            bars=column("bars", np.uint8, 2),
            cuts=column("cuts", np.bool_),
            view_samples=column("view_samples", np.uint32),
            view_kinds=column("view_kinds", np.uint8),
            view_hashes=column("view_hashes", np.uint8, 32),
            landmarks=column("landmarks", np.uint8, 4),
            detail=column("detail", np.uint8, 2, len(CYCLES)),
            colours=column("colours", np.uint8, 4, 4, 3),
            sound=sound,
        )
        return Fingerprint(
            column("times", np.float32), column("hashes", np.uint8, 32), column("quality", np.uint8), looks
        )
