"""Telling, within one block, the moments that differ by more than coding explains."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from provena_desktop.kinds.sound_check import reasons
from provena_desktop.kinds.sound_check.cells import AUDIBLE, FAINT, Cells, Values

Flags = NDArray[np.bool_]

# Shares of a sound's power that a codec may spread: two cells away in time, to the next band, and to any band.
_SMEAR, _NEXT_BAND, ANY_BAND = 0.1, 0.03, 3e-4
# The share of one channel's power that a codec may put in another, as a multiple of the block's coding noise.
_CROSSTALK = 5.0
# The share of a band's power that the dropped file's coding may leave over, for a hole in it to be a correction.
_FAITHFUL = 0.03
# An unexplained share of the core band stands out at this multiple of the usual one, if it is at least the second.
_STANDS_OUT, _LEAST_SHARE = 30.0, 0.05
# Cells for which a faint difference must last. Encoders falter for fewer.
_BRIEF = 5
# Cells over which one band's unexplained share is taken. Fewer take a codec's noise for a bed of other sound.
_SUSTAINED = 12
# Times less power at which faint sound has been silenced. Lower values take a codec's thrift for that.
_HUSHED = 100.0


class Leeway(NamedTuple):
    """How far coding may take the dropped sound from its source. Tighter values keep more plain copies."""

    stronger: float
    """Times the other file's power in one cell."""
    quieter: float
    """Times less power in the core band."""
    unexplained: float
    """The share of the core band, at one moment."""
    sustained: float
    """The share of one band within the core, for half a second."""
    peaks: float
    """The level of the kept file's peaks, against that of the dropped one's."""
    keeps_channels: bool


FINE = Leeway(stronger=4, quieter=2.5, unexplained=0.5, sustained=0.3, peaks=0.88, keeps_channels=True)
ROUGH = Leeway(stronger=5, quieter=4, unexplained=0.9, sustained=1.5, peaks=0.7, keeps_channels=False)
"""For sound as messaging apps send it. They blur channels together, and put noise in place of weak bands."""


def moments(cells: Cells, leeway: Leeway) -> Iterator[tuple[str, Flags]]:
    """Each kind of difference, with the times at which it shows."""
    dropped, kept, rest, core = cells.dropped, cells.kept, cells.rest, cells.core
    if not leeway.keeps_channels:
        dropped, kept, rest = (power.mean(axis=0, keepdims=True) for power in (dropped, kept, rest))
    ours, theirs, unexplained = (power[..., core].sum(axis=2) for power in (dropped, kept, rest))
    louder = nearby(np.maximum(ours, theirs))
    is_sounding = louder > 10 * AUDIBLE
    usual = float(np.median(unexplained[is_sounding] / louder[is_sounding])) if is_sounding.any() else 0.0
    crosstalk = min(_CROSSTALK * usual, 0.25)

    extra = dropped > leeway.stronger * _spread(kept, crosstalk) + AUDIBLE
    is_beyond = kept.sum(axis=1) < dropped.sum(axis=1) / leeway.stronger
    is_beyond &= (cells.edges[:-1] >= cells.edges[core.stop]) & (theirs.sum(axis=1) > ours.sum(axis=1) / 2)[:, None]
    yield reasons.WIDER, np.any(extra & is_beyond[:, None], axis=(0, 2))

    missing = kept > leeway.stronger * _spread(dropped, crosstalk) + AUDIBLE
    is_faithful = np.quantile(rest / (nearby(kept) + AUDIBLE), 0.9, axis=1) < _FAITHFUL
    is_carried = np.quantile((dropped + AUDIBLE) / (kept + AUDIBLE), 0.2, axis=1) > 0.7
    is_lasting = windows(missing, _BRIEF).mean(axis=-1) > 0.7
    # A band that the dropped file lacks at all times was cut off by its codec.
    is_within_band = dropped.sum(axis=1) >= (kept * ~missing).sum(axis=1) / leeway.stronger
    missing &= (is_faithful[:, None] | (is_carried[:, None] & is_lasting)) & is_within_band[:, None] & (leeway is FINE)
    is_muted = theirs > leeway.quieter * (ours + 0.02 * nearby(ours) + crosstalk * ours.max(axis=0)) + AUDIBLE
    is_muted |= _is_hushed(ours, theirs) & (leeway is FINE)
    is_corrected = np.any(is_muted, axis=0) | np.any(missing, axis=(0, 2))
    yield reasons.CORRECTED, is_corrected

    share = (unexplained - 2 * AUDIBLE) / (louder + crosstalk * louder.max(axis=0) + AUDIBLE)
    is_other = (share > leeway.unexplained) | _is_hushed(theirs, ours)
    stands_out = share > np.clip(_STANDS_OUT * usual, _LEAST_SHARE, 0.6)
    stands_out &= unexplained > unexplained.mean(axis=1, keepdims=True)
    is_other |= windows(stands_out, _BRIEF).mean(axis=-1) > 0.7
    # A sound that was added or taken out changes a band's power, which coding noise hardly does.
    scale = _spread(np.maximum(dropped, kept), crosstalk)[..., core] + AUDIBLE
    in_band, change = (
        windows(power[..., core] / scale, _SUSTAINED).mean(axis=-1) for power in (rest - AUDIBLE, dropped - kept)
    )
    is_other |= np.any(np.minimum(in_band, np.maximum(np.abs(change), in_band / 3)) > leeway.sustained, axis=2)
    yield reasons.OTHER, np.any(extra & ~is_beyond[:, None], axis=(0, 2)) | (np.any(is_other, axis=0) & ~is_corrected)


def windows(values: Values | Flags, size: int) -> Values:
    """Each value's neighbours along the second axis, in a new last one."""
    margins = [(0, 0)] * values.ndim
    margins[1] = (size // 2, (size - 1) // 2)
    return sliding_window_view(np.pad(values.astype(float), margins, "reflect"), size, axis=1)


def nearby(power: Values, cells: int = 1) -> Values:
    """The greatest power within so many cells in time."""
    greatest = power.copy()
    for step in range(1, cells + 1):
        np.maximum(greatest[:, step:], power[:, :-step], out=greatest[:, step:])
        np.maximum(greatest[:, :-step], power[:, step:], out=greatest[:, :-step])
    return greatest


def _is_hushed(power: Values, other: Values) -> Flags:
    """Where one file is dead silent for a while, and the other has at least the tone of a room."""
    is_hushed: Flags = windows(other > _HUSHED * power.max(axis=0) + FAINT, _BRIEF).mean(axis=-1) > 0.7
    return is_hushed


def _spread(power: Values, crosstalk: float) -> Values:
    """The most power that coding this sound would leave in each cell."""
    near = np.maximum(nearby(power), _SMEAR * nearby(power, 2))
    near = np.maximum(near, crosstalk * near.max(axis=0))
    spread: Values = near + ANY_BAND * near.sum(axis=2, keepdims=True)
    spread[..., 1:] += _NEXT_BAND * near[..., :-1]
    spread[..., :-1] += _NEXT_BAND * near[..., 1:]
    return spread
