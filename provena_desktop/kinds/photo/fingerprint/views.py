"""The parts of a picture that may be another whole picture: inside bars, or on a page or a screen."""

import numpy as np

from provena_desktop.index.runs import runs_in
from provena_desktop.kinds.photo.pictures import Floats, Mask
from provena_desktop.model.framing import WHOLE, Rect

# Luma levels within which a row or column is one colour, and so a bar. Higher values take plain skies for bars.
_BAR_RANGE = 12
# Luma levels within which a pixel is the page's colour. Higher values take dark photos for part of a dark page.
_PAGE_RANGE = 3
# The share of a row that must differ from the page to be in the panel. Lower values take in lines of text.
_FILLED = 0.45
_FEWEST_PIXELS = 16
_ALMOST_ALL = 0.97


def views_of(luma: Floats) -> dict[Rect, Floats]:
    """Each distinct view with its pixels, the whole picture first."""
    height, width = luma.shape
    return {
        view: luma[
            round(view.top * height) : round(view.bottom * height), round(view.left * width) : round(view.right * width)
        ]
        for view in (WHOLE, _inside_bars(luma), _main_panel(luma))
    }


def _inside_bars(luma: Floats) -> Rect:
    """What is left without the plain rows and columns at the edges."""
    return _rect(luma, *(np.flatnonzero(np.ptp(luma, axis=axis) > _BAR_RANGE) for axis in (1, 0)))


def _main_panel(luma: Floats) -> Rect:
    """The largest block that stands out from a page of one colour, such as the photo in a screenshot."""
    edge = np.concatenate([luma[0], luma[-1], luma[:, 0], luma[:, -1]])
    colour = np.bincount(edge.round().astype(np.intp)).argmax()
    stands_out = abs(luma - np.float32(colour)) > _PAGE_RANGE
    if stands_out.mean() > 0.8:
        return WHOLE
    rows = _longest_run(stands_out.mean(axis=1) > _FILLED)
    return _rect(luma, rows, _longest_run(stands_out[rows].mean(axis=0) > _FILLED)) if len(rows) else WHOLE


def _longest_run(is_set: Mask) -> np.ndarray:
    runs = runs_in(is_set)
    return np.arange(*max(runs.tolist(), key=lambda run: run[1] - run[0], default=(0, 0)))


def _rect(luma: Floats, rows: np.ndarray, columns: np.ndarray) -> Rect:
    if min(len(rows), len(columns)) < _FEWEST_PIXELS:
        return WHOLE
    height, width = luma.shape
    inside = Rect(columns[0] / width, rows[0] / height, (columns[-1] + 1) / width, (rows[-1] + 1) / height)
    return inside if inside.area < _ALMOST_ALL else WHOLE
