"""Fingerprinting a video in one pass over its pictures and sound."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from provena_desktop.index.runs import runs_in
from provena_desktop.kinds.video.fingerprint import loudness
from provena_desktop.kinds.video.fingerprint.builder import FingerprintBuilder
from provena_desktop.kinds.video.fingerprint.fingerprint import SAMPLES_PER_SECOND
from provena_desktop.kinds.video.fingerprint.sampling import Sampler
from provena_desktop.media.container import Source
from provena_desktop.media.hardware import working_device
from provena_desktop.media.picture import Picture
from provena_desktop.media.reader import Reader
from provena_desktop.model import spans
from provena_desktop.model.content import Reading
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.spans import Span

# A clip with fewer samples is sampled again, more densely, so that it can collect its votes. Higher values decode more
# clips twice.
_FEWEST_SAMPLES = 12


def take_fingerprint(
    source: Source,
    rate: float = SAMPLES_PER_SECOND,
    on_packet: Callable[[float], None] = lambda share: None,
    threads: int = 1,
    hardware: bool = False,
) -> Reading:
    """Decodes a video into its facts, fingerprint and thumbnail, or raises `Unreadable` with the cause.

    `on_packet` is told the share that is done, as decoding gets on.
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
    sampler, builder, sound = Sampler(interval), FingerprintBuilder(), loudness.Loudness()
    with open_reader(interval) as reader:
        reader.on_packet = on_packet
        for item in reader.read(loudness.RATE):
            if isinstance(item, Picture):
                for sample in sampler.add(item):
                    builder.add(sample)
            else:
                sound.add(item)
        facts = reader.facts()
        for sample in sampler.until(max(facts.seconds, 0.01)):
            builder.add(sample)
        levels = sound.finish(reader.origin)
    heard = np.asarray((levels >= loudness.AUDIBLE).any(axis=(0, 2)))
    fingerprint = builder.finish(levels)
    flat = _spans_where(np.array(builder.flat), np.append(fingerprint.times, facts.seconds))
    blank = spans.subtract(flat, _spans_where(heard, np.arange(len(heard) + 1) / loudness.MOMENTS_PER_SECOND))
    is_undecoded = len(levels) < len(facts.streams_of("audio"))  # which is not to be taken for silence
    facts = facts._replace(audible=bool(heard.any()) or is_undecoded, blank=tuple(blank))
    return Reading(facts, fingerprint.pack(), builder.thumbnail())


def _spans_where(flags: np.ndarray, edges: np.ndarray) -> list[Span]:
    runs = runs_in(flags)
    return [Span(round(float(edges[first]), 3), round(float(edges[end]), 3)) for first, end in runs]
