"""Patches: squares that a picture's own spots place, size and turn, so that a crop or a tilt finds the same ones.

Each hangs between a spot and the nearest bolder one. Two spots fix a square far more exactly than one does, which lets
it be hashed as finely as a whole picture, and go into the same index.
"""

import cv2
import numpy as np

from provena_desktop.kinds.photo.pictures import Bytes, Floats, blurred, quickly_within

# More patches find smaller crops, and make the index larger. With the views, a candidate has room for 64.
_MOST_PATCHES = 60
_SAMPLES = 32  # along each side of a patch
_DCT = np.cos(np.pi / 2 / _SAMPLES * np.outer(np.arange(1, 17), 2 * np.arange(_SAMPLES) + 1)).astype(np.float32)
_GRID = np.stack(
    [*(np.indices((_SAMPLES,) * 2)[::-1].reshape(2, -1) + 0.5) / _SAMPLES, np.ones(_SAMPLES**2)], dtype=np.float32
)
# Pixels at which spots are sought. More find finer spots, which a smaller copy lacks, and take longer.
_SEARCHED_PIXELS = 48_000
_FINEST, _LEVELS_AN_OCTAVE = 1.1, 3
# The least boldness of a spot, about in luma levels. Lower values take noise for spots.
_FAINTEST = 0.25
_MOST_SPOTS = 200
# A patch's side over the distance between its spots. Larger ones are more telling, and fewer lie inside a crop.
_SIDE = 1.8
# The least distance between a patch's spots, in widths of the fainter. Closer ones fix the square too loosely.
_LEAST_APART = 5.0
# The least side of a patch, in searched pixels. Smaller ones have too little in them to hash.
_LEAST_SIDE = 14


def find_patches(luma: Floats) -> tuple[Floats, Bytes]:
    """Each patch's place, as the rows of a `Warp` from the patch into the picture, and its hash in PDQ's order."""
    height, width = luma.shape
    share = min((_SEARCHED_PIXELS / luma.size) ** 0.5, 1.0)
    small = quickly_within(luma, _SEARCHED_PIXELS)
    x, y, size = _spots(small).T
    points = (x + 0.5) * width / small.shape[1] + 1j * (y + 0.5) * height / small.shape[0]
    centres, sides = _squares(points, np.maximum(size * _LEAST_APART, _LEAST_SIDE / _SIDE) / share)
    reach = (abs(sides.real) + abs(sides.imag)) / 2
    room = np.minimum(np.minimum(centres.real, width - centres.real), np.minimum(centres.imag, height - centres.imag))
    chosen = np.flatnonzero(reach <= room)[:_MOST_PATCHES]
    sides, corners = sides[chosen], (centres - sides * (0.5 + 0.5j))[chosen]
    places = np.stack([sides.real, -sides.imag, corners.real, sides.imag, sides.real, corners.imag], axis=1)
    hashes = _hashes(luma, places.reshape(-1, 2, 3))
    return (places / np.repeat([width, height], 3)).astype(np.float32), hashes


def _spots(luma: Floats) -> Floats:
    """The place and width of each light or dark spot, the boldest first."""
    found, zoom = [np.empty((0, 4), np.float32)], 1
    sigmas = _FINEST * 2 ** (np.arange(_LEVELS_AN_OCTAVE + 2) / _LEVELS_AN_OCTAVE)
    had = 0.5
    while min(luma.shape) >= 12:
        levels = [blurred(luma, (sigma**2 - had**2) ** 0.5) if sigma > had else luma for sigma in sigmas]
        curvature = np.stack([_curvature(level, sigma**2) for level, sigma in zip(levels, sigmas, strict=True)])
        x, y, level, boldness = _peaks(curvature).T
        found.append(np.stack([x * zoom, y * zoom, _FINEST * 2 ** (level / _LEVELS_AN_OCTAVE) * zoom, boldness], 1))
        luma, zoom, had = levels[_LEVELS_AN_OCTAVE][::2, ::2].copy(), zoom * 2, _FINEST
    spots = np.concatenate(found)
    return spots[np.argsort(-spots[:, 3], kind="stable")[:_MOST_SPOTS], :3]


def _curvature(luma: Floats, gain: float) -> Floats:
    """The determinant of the second derivatives, which is high on a spot and near 0 along an edge."""
    across, down = (cv2.Sobel(luma, cv2.CV_32F, *order, ksize=1, scale=gain) for order in ((2, 0), (0, 2)))
    mixed = cv2.Sobel(luma, cv2.CV_32F, 1, 1, ksize=3, scale=gain / 4)
    return np.asarray(across * down - mixed * mixed)


def _peaks(stack: Floats) -> Floats:
    """The column, row, level and height of each peak inside a stack of pictures, to a fraction of a step."""
    around = np.stack([cv2.dilate(level, np.ones((3, 3), np.uint8)) for level in stack])
    highest = np.maximum(np.maximum(around[:-2], around[2:]), np.maximum(around[1:-1], _FAINTEST**2))
    is_peak = (stack[1:-1] >= highest)[:, 2:-2, 2:-2]
    at = np.stack(np.unravel_index(np.flatnonzero(is_peak), is_peak.shape)) + np.array([[1], [2], [2]])
    height, exact = stack[*at], []
    for step in np.eye(3, dtype=int)[:, :, None]:
        before, after = stack[*(at - step)], stack[*(at + step)]
        exact.append((after - before) / 2 / np.maximum(2 * height - before - after, 1e-9))
    return np.stack([*(at + exact)[::-1], height], axis=1).astype(np.float32)


def _squares(points: np.ndarray, least_apart: Floats) -> tuple[np.ndarray, np.ndarray]:
    """The centre and the top side, as complex numbers, of the square between each point and an earlier one."""
    apart = abs(points[:, None] - points)
    apart[~np.tri(len(points), k=-1, dtype=bool) | (apart < least_apart[:, None])] = np.inf
    has_partner = np.isfinite(apart).any(axis=1)
    own, partners = points[has_partner], points[apart[has_partner].argmin(axis=1) if has_partner.any() else []]
    return (own + partners) / 2, (partners - own) * _SIDE


def _hashes(luma: Floats, places: np.ndarray) -> Bytes:
    samples = np.empty((len(places), _SAMPLES, _SAMPLES), np.float32)
    levels = np.log2(np.hypot(places[:, 0, 0], places[:, 0, 1]) / _SAMPLES).round().clip(0).astype(int)
    points = places.astype(np.float32) @ _GRID - np.float32(0.5)
    for level in range(levels.max(initial=-1) + 1):
        if (is_here := levels == level).any():
            x, y = (points[is_here, axis] / np.float32(2**level) for axis in (0, 1))
            taken = cv2.remap(luma, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
            samples[is_here] = taken.reshape(-1, _SAMPLES, _SAMPLES)
        luma = np.asarray(cv2.pyrDown(luma))
    cells = (_DCT @ samples @ _DCT.T).reshape(-1, 256)[:, ::-1]
    return np.packbits(cells > 0, axis=1)
