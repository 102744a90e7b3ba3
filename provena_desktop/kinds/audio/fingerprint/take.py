"""Fingerprinting a recording, or a video's soundtrack, in one pass."""

from collections.abc import Callable, Sequence

import numpy as np

from provena_desktop.index.runs import runs_in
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
_SECONDS_OF_A_STILL, _HEIGHTS_A_SECOND = 4.0, 64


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


def take_stills(source: Source, times: Sequence[float]) -> list[bytes]:
    """A waveform of the seconds around each time."""
    step, heights = RATE // _HEIGHTS_A_SECOND, [np.zeros(1, np.float32)]
    reach, rest = round(_SECONDS_OF_A_STILL * _HEIGHTS_A_SECOND), np.empty(0, np.float32)
    needed = max(times, default=0) * _HEIGHTS_A_SECOND + reach
    for run in Listener(source, RATE, lambda share: None).runs():
        whole, rest = np.split(np.append(rest, run.samples), [(len(rest) + len(run.samples)) // step * step])
        heights.append(np.abs(whole).reshape(-1, step).max(axis=1))
        if (needed := needed - len(heights[-1])) < 0:
            break
    every = np.pad(np.concatenate(heights), (reach // 2, reach))
    firsts = (min(max(round(time * _HEIGHTS_A_SECOND), 0), len(every) - reach) for time in times)
    return [waveform((part := every[first : first + reach]) / max(part.max(), 0.01)) for first in firsts]


def _silences(heights: Floats, edges: Seconds) -> tuple[Span, ...]:
    is_silent = heights <= min(_SILENT, _SILENT_BESIDE_HIGHEST * heights.max())
    return tuple(
        Span(round(float(edges[first]), 3), round(float(edges[end]), 3))
        for first, end in runs_in(is_silent)
        if edges[end] - edges[first] >= _SHORTEST_SILENCE or first == 0 or end == len(heights)
    )
