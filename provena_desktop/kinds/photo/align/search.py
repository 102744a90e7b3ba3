"""Finding the warp under which two photos agree best."""

from typing import NamedTuple

import numpy as np

from provena_desktop.kinds.photo.align.geometry import Matrix, scale_of, size_of
from provena_desktop.kinds.photo.align.guesses import Guesses, guess
from provena_desktop.kinds.photo.align.likeness import Likeness, measure
from provena_desktop.kinds.photo.align.overlay import Overlay
from provena_desktop.kinds.photo.align.register import register
from provena_desktop.kinds.photo.align.subject import Subject

# The likeness at which no further guess is tried. Higher values spend time on guesses that cannot do better.
_GOOD_ENOUGH = 0.8
# How many times larger a preview may show the scene than the other does. Past it, too few pixels are left to compare.
_MOST_ZOOM = 24
# The share of a frame within which a guess may mean the whole of it.
_NEARLY_WHOLE = 0.1
# The likeness of whole frames that needs no registration, and what registration must gain to be believed.
_PERFECT, _BETTER = 0.975, 0.01


class Fit(NamedTuple):
    """Two registered previews. `own` is the one that shows the scene in fewer pixels."""

    own: Subject
    other: Subject
    overlay: Overlay
    likeness: Likeness


def search(a: Subject, b: Subject) -> tuple[Guesses, Fit | None]:
    """What the hashes suggest, and the best fit that comes of it. The order of the two does not matter."""
    a, b = sorted((a, b), key=lambda each: (each.fingerprint.preview, each.size))
    guesses, fits = guess(a.fingerprint, b.fingerprint), []
    for warp in guesses.warps:
        scale = scale_of(warp, size_of(a.rgb), size_of(b.rgb))
        if not 1 / _MOST_ZOOM < scale < _MOST_ZOOM:
            continue
        own, other, warp = (a, b, warp) if scale >= 1 else (b, a, np.linalg.inv(warp))
        fits.append(_fit(own, other, warp))
        if fits[-1].likeness.weak >= _GOOD_ENOUGH:
            break
    return guesses, max(fits, key=_score, default=None)


def _fit(own: Subject, other: Subject, guessed: Matrix) -> Fit:
    """Most copies show the whole frame, which is more exact than any registration of a plain picture."""

    def under(warp: Matrix) -> Fit:
        overlay = Overlay(own.rgb, other.rgb, warp)
        return Fit(own, other, overlay, measure(overlay))

    whole = (
        under(guessed.round())
        if abs(guessed - guessed.round()).max() < _NEARLY_WHOLE and abs(np.linalg.det(guessed.round())) == 1
        else None
    )
    if whole and whole.likeness.weak >= _PERFECT:
        return whole
    moved = under(register(own.luma, other.luma, guessed))
    return whole if whole and _score(whole) >= _score(moved) - _BETTER else moved


def _score(fit: Fit) -> float:
    return fit.likeness.typical + fit.likeness.weak
