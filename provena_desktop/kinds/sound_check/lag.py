"""Finding, to the sample, where a piece of sound lies in another file's."""

import numpy as np

from provena_desktop.media.channels import Samples

REACH = 0.3
"""Seconds either side of the picture's match that are searched. Sound that lies further off counts as other sound."""

SYNC_TOLERANCE = 0.072
"""Seconds by which sound may lie off the picture's match: a frame, and an encoder's delay. Higher values miss fixes."""

# Seconds of the loudest sound that are looked for. Higher values are slower, and surer in heavy compression.
_PROBE = 2.0
# How far the spectrum is flattened, from 0 to 1. Lower values let a bass note decide; higher ones, a codec's noise.
_WHITENING = 0.7
# Sound that repeats fits in many places. One in sync is taken if it fits this share as well as the best.
_AS_GOOD = 0.95
# The correlation of slopes from which a known lag still holds. Higher values search more often, which is slow.
_STILL_FITS = 0.9


def fits(dropped: Samples, kept: Samples) -> bool:
    """Whether two blocks are plainly aligned already."""
    ours, theirs = (samples[:, 3::7] - samples[:, :-3:7] for samples in (dropped, kept))
    sizes = np.outer(np.linalg.norm(ours, axis=1), np.linalg.norm(theirs, axis=1))
    return bool(np.any(np.abs(ours @ theirs.T) > _STILL_FITS * sizes))


def find_lag(dropped: Samples, kept: Samples, rate: int) -> int:
    """Samples by which the sound comes later in `kept`, which has an equal margin at either end."""
    reach: int = (kept.shape[1] - dropped.shape[1]) // 2
    size = 1 << int(_PROBE * rate + 2 * reach).bit_length()
    length = min(size - 2 * reach, dropped.shape[1])
    channel = dropped[np.argmax(np.einsum("ct,ct->c", dropped, dropped))]
    energy = np.concatenate([[0], np.cumsum(np.abs(np.diff(channel, prepend=channel[0])), dtype=np.float64)])
    start = int(np.argmax(energy[length:] - energy[:-length]))
    probe = channel[start : start + length] - channel[start : start + length].mean()
    ramp = np.linspace(0, 1, length // 16, dtype=np.float32)
    probe[: len(ramp)] *= ramp
    probe[length - len(ramp) :] *= ramp[::-1]
    around = kept[:, start : start + length + 2 * reach]
    around = around - np.median(around[:, ::64], axis=1, keepdims=True)
    cross = np.fft.rfft(around, size) * np.fft.rfft(probe, size).conj()
    strength = np.abs(cross).max(axis=0)
    if not strength.any():
        return 0
    cross /= (strength + 1e-6 * strength.max()) ** _WHITENING
    fit = np.abs(np.fft.irfft(cross, size)[:, : 2 * reach + 1]).max(axis=0)
    near = int(SYNC_TOLERANCE * rate)
    in_sync = fit[reach - near : reach + near + 1]
    if in_sync.max() >= _AS_GOOD * fit.max():
        return int(np.argmax(in_sync)) - near
    return int(np.argmax(fit)) - reach
