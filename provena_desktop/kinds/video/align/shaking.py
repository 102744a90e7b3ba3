"""Motion so jerky that a picture from between two samples is like neither of them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from provena_desktop.kinds.video.align.grid import AlignedPair, neighbours
from provena_desktop.kinds.video.align.lines import Line
from provena_desktop.kinds.video.align.subject import Samples, Subject
from provena_desktop.kinds.video.fingerprint.fingerprint import Floats

# Samples on each side over which jerkiness is measured. More are steadier, and miss a short burst.
_AROUND = 3
# The least share of a jerk that may go unseen, as a line may be a frame out. Higher values excuse other takes.
_LEAST_PHASE = 0.25


def unseen_motion(pair: AlignedPair, samples: Samples, line: Line) -> Floats:
    """By how many levels each cell may usually differ, in a run of samples, only because `b`'s lie at other moments."""
    before, _, share = neighbours(pair.b, line.at(pair.a.times[samples]))
    is_in_step = line.pace == 1 and abs(pair.a.facts.frame_rate - pair.b.facts.frame_rate) < 0.01
    phase = np.maximum(np.sqrt(4 * share * (1 - share)), _LEAST_PHASE if is_in_step else 1)
    jerks = np.minimum(_jerkiness(pair, pair.a, samples), _jerkiness(pair, pair.b, before))
    return np.asarray(jerks * phase[:, None, None], np.float32)


def _jerkiness(pair: AlignedPair, subject: Subject, samples: Samples) -> Floats:
    """By how much each cell, or one beside it, usually departs from the mean of the samples before and after."""
    around = np.clip(np.arange(samples[0] - _AROUND - 1, samples[-1] + _AROUND + 2), 0, len(subject.times) - 1)
    cells = pair.a_cells(around) if subject is pair.a else pair.b_cells(around)
    jerks = np.pad(np.abs(cells[1:-1] - (cells[:-2] + cells[2:]) / 2), ((0, 0), (1, 1), (1, 1)))
    jerks = np.maximum.reduce([jerks[:, :-2], jerks[:, 1:-1], jerks[:, 2:]])
    jerks = np.maximum.reduce([jerks[..., :-2], jerks[..., 1:-1], jerks[..., 2:]])
    # A cut or a flash jerks two or three samples, which the median passes over.
    usual = np.sort(sliding_window_view(jerks, 2 * _AROUND + 1, 0)[samples - samples[0]])[..., _AROUND]
    return np.asarray(usual, np.float32)
