"""Whether a dropped sound is the kept one, rounded by its codec.

In the codec's own frames, the dropped sound's values lie on steps. If they were rounded from the kept sound's, the
errors spread evenly over a step. If the kept sound was made from the dropped one instead, through a codec with other
frames, they spread as a bell does. Through one with the same frames, the kept values lie on steps as well.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from provena_desktop.kinds.audio.verify.transforms import Transform
from provena_desktop.kinds.sound_check.cells import Values
from provena_desktop.kinds.sound_check.generation import ROUNDING
from provena_desktop.kinds.sound_check.stretch import Compared

# Neighbouring values that share a step in every codec, and the mean kurtosis of so many from a bell.
_RUN, _BELL = 4, 2.0
# Times a run's error within which two sizes are one step, and above which a size is not nothing.
_TIED, _SOUNDING = 0.06, 2.0
# How far below a bell's the errors' kurtosis must lie, after two standard errors. Rounding gives 0.1 to 0.25, and
# another codec under 0.06. Higher values keep more true copies.
_EVEN, _FEWEST_RUNS = 0.06, 50
# A run is the dropped sound's own if only that has it on steps, and turned if only the kept one has. The least share
# of own runs, and the most turned ones for each. Looser values take a re-encode in the same frames for the source.
_LEAST_OWN, _MOST_TURNED = 0.6, 0.05


def is_rounded(block: Compared, rate: int, transform: Transform, is_kept_cleared: bool) -> bool:
    """`rate` is the dropped track's. A kept sound is cleared if its own coding is known not to explain the errors."""
    if len(block.packets) < 2:
        return False
    first = float(block.packets[len(block.packets) // 2])  # the very first may be cut short
    ours, theirs = _waves(block, rate, first * rate % 1)
    starts = _frame_starts(np.round((block.packets - first) * rate).astype(int) + int(first * rate), transform)
    starts = starts[(starts >= 0) & (starts + len(transform.matrices[0]) <= ours.shape[1])]
    if not len(starts):
        return False
    dropped, kept = (_runs(wave, starts, transform) for wave in (ours, theirs))
    errors = (dropped - kept) ** 2
    size = np.sqrt(errors.mean(axis=0))
    (our_ties, ours_on_steps), (their_ties, theirs_on_steps) = _on_steps(dropped, size), _on_steps(kept, size)
    is_own, turned = ours_on_steps & (their_ties == 0), np.sum(theirs_on_steps & (our_ties == 0))
    fewest = turned if is_kept_cleared else max(_LEAST_OWN * ours_on_steps.sum(), turned / _MOST_TURNED)
    if is_own.sum() < max(fewest, _FEWEST_RUNS):
        return False
    evenness = _BELL - (errors[:, is_own] ** 2).mean(axis=0) / size[is_own] ** 4
    return bool(evenness.mean() - 2 * evenness.std() / np.sqrt(len(evenness)) > _EVEN)


def _waves(block: Compared, rate: int, phase: float) -> tuple[Values, Values]:
    """Both sounds at `rate`, from `phase` of a sample on, with the kept one's level and delay fitted."""
    seconds = block.dropped.shape[1] // block.rate + 1
    # A mix that is fitted between like channels would take the kept values off their steps.
    like = block.kept if len(block.kept) == len(block.dropped) else block.fitted
    bins = seconds * rate // 2 + 1
    ours, theirs = (np.fft.rfft(each, seconds * block.rate)[:, :bins] for each in (block.dropped, like))
    angles = np.linspace(0, np.pi, bins)
    shared, low = (ours * theirs.conj()).sum(axis=0), slice(bins // 5)
    shared *= np.sign(shared.real.sum())
    delay = shared[low].imag @ angles[low] / (np.abs(shared[low]) @ angles[low] ** 2 + 1e-20)
    dropped, kept = (
        np.fft.irfft(each * np.exp(1j * angles * shift).astype(np.complex64), seconds * rate)
        for each, shift in ((ours, phase), (theirs, phase + delay))
    )
    length = block.dropped.shape[1] * rate // block.rate
    return dropped[:, :length], kept[:, :length] * (np.vdot(dropped, kept) / (np.vdot(kept, kept) + 1e-20))


def _frame_starts(packets: NDArray[np.intp], transform: Transform) -> NDArray[np.intp]:
    """A packet may hold several frames. Those of any other length than whole hops hold shorter ones."""
    lengths = np.diff(packets)
    is_steady = lengths % transform.hop == 0
    places = zip(packets[1:-1].tolist(), lengths[1:].tolist(), is_steady[1:] & is_steady[:-1], strict=True)
    starts = [at + hops for at, length, is_long in places if is_long for hops in range(0, length, transform.hop)]
    return np.array(starts, np.intp) - transform.hop


def _runs(wave: Values, starts: NDArray[np.intp], transform: Transform) -> Values:
    """A column for each run of values, in each way in which the encoder may have seen it."""
    frames = sliding_window_view(wave.astype(np.float32), len(transform.matrices[0]), axis=1)[:, starts]
    views = [frames @ matrix for matrix in transform.matrices]
    if len(wave) == 2:
        views += [np.stack([left + right, left - right]) * np.float32(0.5**0.5) for left, right in views]
    return np.hstack([view.reshape(-1, _RUN).T for view in views]).copy()


def _on_steps(runs: Values, error: Values) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """For each run, how many of its sizes are zero or repeat another, and whether that is too many for chance."""
    sizes = np.sort(np.abs(runs), axis=0)
    ties = (np.diff(sizes, axis=0, prepend=np.float32(0)) < _TIED * error).sum(axis=0)
    return ties, (ties >= 2) & (sizes[1] > _SOUNDING * error) & (error**2 > 12 * ROUNDING)
