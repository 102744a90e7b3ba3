"""A hash of when a video moves more and when less. A crop keeps it, where a fixed camera has too few landmarks."""

from hashlib import sha256

import numpy as np

from provena_desktop.kinds.video.fingerprint.fingerprint import SKETCH, Bytes, Fingerprint

# Moments, evenly spread, at which the motion is taken. Each is ranked against the next few, for one bit each.
_MOMENTS, _NEXT = 40, 8
_PAIRS = np.array([(one, other) for one in range(_MOMENTS) for other in range(one + 1, one + 1 + _NEXT)])
_PAIRS = _PAIRS[_PAIRS[:, 1] < _MOMENTS][:256]
# The fewest samples. With fewer, unrelated clips have one rhythm by chance.
_FEWEST_SAMPLES = 20
# Luma levels by which a usual sample must move. Lower values take the pulse of an encoder's key frames for a rhythm.
_LEAST_MOTION = 0.05
_MIDDLE = slice(3, SKETCH - 3)  # a crop loses the edges


def hash_rhythm(fingerprint: Fingerprint) -> Bytes | None:
    """32 bytes, which lie close only for videos of one length. None if too little is known, or moves."""
    times = fingerprint.times
    if fingerprint.features is None or len(times) < _FEWEST_SAMPLES:
        return None
    moments = np.linspace(times[1], times[-1], _MOMENTS)
    later = np.unique(np.clip(np.searchsorted(times, moments)[:, None] + (-1, 0), 1, len(times) - 1))
    sketches = fingerprint.features.sketches[:, _MIDDLE, _MIDDLE]
    steps = np.abs(sketches[later].astype(np.int16) - sketches[later - 1]).mean(axis=(1, 2))
    if np.median(steps) < _LEAST_MOTION:
        return None
    motion = np.interp(moments, times[later], steps)
    seconds = int(times[-1] + 0.375)  # which changes midway between two samples
    mask = np.frombuffer(sha256(seconds.to_bytes(8)).digest(), np.uint8)
    return np.asarray(np.packbits(motion[_PAIRS[:, 0]] > motion[_PAIRS[:, 1]]) ^ mask)
