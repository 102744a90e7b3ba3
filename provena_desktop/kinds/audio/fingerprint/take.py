"""Fingerprinting a recording, or a video's soundtrack, in one pass."""

from collections.abc import Callable

import numpy as np

from provena_desktop.kinds.audio.fingerprint.fingerprint import Floats, Seconds
from provena_desktop.kinds.audio.fingerprint.spectrum import RATE, Analyser
from provena_desktop.kinds.audio.fingerprint.waveform import loudness, waveform
from provena_desktop.media.container import Source
from provena_desktop.media.recordings.listening import Listener
from provena_desktop.model.content import Reading
from provena_desktop.model.spans import Span

# Silence is no higher than this share of full scale, which dither reaches, nor than this share of the file's highest.
# Higher values take faint sound for silence, which no keeper needs to hold.
_SILENT, _SILENT_BESIDE_HIGHEST = 2**-13, 1e-3
# Seconds from which a silence inside a recording is noted. Lower values note the pauses of speech.
_SHORTEST_SILENCE = 2.0


def take_fingerprint(source: Source, on_progress: Callable[[float], None] = lambda share: None) -> Reading:
    """Decodes a file's sound into its facts, fingerprint and thumbnail, or raises `Unreadable` with the cause."""
    listener, analyser = Listener(source, RATE, on_progress), Analyser()
    heights, edges, clock = [], [np.zeros(1)], 0.0
    for run in listener.runs():
        analyser.add(run.samples)
        heights.append(run.heights)
        edges.append(np.linspace(clock, clock + run.seconds, len(run.heights) + 1)[1:])
        clock += run.seconds
    fingerprint, every = analyser.finish(listener.facts.seconds), np.concatenate(heights)
    is_audible = bool(every.max() > _SILENT)
    blank = _silences(every, np.concatenate(edges)) if is_audible else (Span(0.0, fingerprint.seconds),)
    facts = listener.facts._replace(audible=is_audible, blank=blank)
    return Reading(facts, fingerprint.pack(), waveform(loudness(fingerprint.sketch)))


def _silences(heights: Floats, edges: Seconds) -> tuple[Span, ...]:
    is_silent = heights <= min(_SILENT, _SILENT_BESIDE_HIGHEST * heights.max())
    return tuple(
        Span(round(float(edges[first]), 3), round(float(edges[end]), 3))
        for first, end in np.flatnonzero(np.diff(is_silent, prepend=False, append=False)).reshape(-1, 2)
        if edges[end] - edges[first] >= _SHORTEST_SILENCE or first == 0 or end == len(heights)
    )
