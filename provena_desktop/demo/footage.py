"""Made-up footage: balloons over islands, seen from the air. It depends on nothing but a seed and the time."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from provena_desktop.media.picture import Pixels
from provena_desktop.media.writer import resized

_Floats = NDArray[np.float32]

_MAP_WIDTH, _MAP_HEIGHT = 1280, 720  # two frames each way, and it wraps round
_BALLOONS = 7
_PHASES = 4  # a balloon is placed to a quarter of a pixel
_HEIGHTS = (-2.2, -0.7, -0.15, -0.05, 0.15, 0.9, 1.5, 2.1)
_LANDSCAPES = (
    ("06284d", "0e6a9c", "45c4c9", "f1e2b0", "6fae4e", "27683a", "8a8468", "f5f5f0"),
    ("101f3c", "24507a", "7fb2c9", "e9eef2", "8fa39a", "4d5f5c", "aab4be", "ffffff"),
    ("093a45", "147a80", "6fd0b5", "f6dfae", "e0a55e", "b45f36", "7a3a2a", "e9c9a0"),
    ("141c40", "2f4b8a", "79a6d1", "e6d6ae", "d1a83c", "b0502b", "5d3a34", "e8e0d8"),
    ("0b2e33", "1c6660", "78bf9a", "e2e6b0", "a2c653", "3f8a3c", "1f4f35", "c9d6b8"),
)
_CLOTHS = ("e63946", "ffb703", "f77f00", "7b2cbf", "1d3557", "ff5d8f", "118ab2")


class Aerial:
    """A flight. With a fixed camera the land stays put, and only distant balloons tell one moment from another."""

    def __init__(self, seed: int, fixed_camera: bool = False) -> None:
        random = np.random.default_rng([seed, 0])
        self._seed, self._fixed_camera = seed, fixed_camera
        # The camera's path and each balloon's: a drift, plus waves whose periods have nothing in common.
        paths = 1 + _BALLOONS
        self._starts = random.uniform(0, 1, (paths, 2))
        self._drifts = random.choice([-1, 1], (paths, 2)) * random.uniform(0.02, 0.05, (paths, 2))
        self._paces = random.uniform(0.7, 1.4, (paths, 2, 4)) * (0.13, 0.5, 1.3, 3.1)
        self._offsets = random.uniform(0, 2 * np.pi, (paths, 2, 4))
        self._reaches = np.tile((0.3, 0.12, 0.05, 0.015), (paths, 2, 1))
        self._reaches[0] *= 0.15
        self._drifts[0] *= 0.8

    def __call__(self, time: float, width: int, height: int) -> Pixels:
        """The RGB picture at a moment. Every size shows the same view."""
        waves = (self._reaches * np.sin(self._paces * time + self._offsets)).sum(axis=2)
        places = self._starts + self._drifts * time + waves
        across, down = (self._starts[0] if self._fixed_camera else places[0]) % 2
        picture = _cut(_land(self._seed, width, height), across * width, down * height, width, height)
        # Balloons turn back at the frame's edge.
        for number, (across, down) in enumerate(np.abs(places[1:] % 2 - 1).tolist()):
            balloon = _balloon(self._seed, number, 0.45 if self._fixed_camera else 1.0, width, height)
            _paste(picture, balloon, across * width, down * height)
        return picture.astype(np.uint8)


def _colour(code: str) -> _Floats:
    return np.array(list(bytes.fromhex(code)), np.float32)


@lru_cache(maxsize=8)
def _map(seed: int) -> Pixels:
    random = np.random.default_rng([seed, 1])
    down, across = np.fft.fftfreq(_MAP_HEIGHT)[:, None], np.fft.rfftfreq(_MAP_WIDTH)
    pitch = (down**2 + across**2 + (4 / _MAP_WIDTH) ** 2).astype(np.float32)
    noise = (random.random((*pitch.shape, 2), np.float32) - 0.5).view(np.complex64)[..., 0]
    heights = np.fft.irfft2(noise / pitch)
    heights = (heights - heights.mean()) / heights.std()
    steps = np.linspace(-3, 3, 1024)
    colours = np.array([_colour(code) for code in _LANDSCAPES[seed % len(_LANDSCAPES)]])
    palette = np.stack([np.interp(steps, _HEIGHTS, channel) for channel in colours.T], axis=1).astype(np.float32)
    slope = np.roll(heights, (2, 2), (0, 1)) - heights
    light = 1 - slope * np.where(heights > 0, np.float32(0.9), np.float32(0.3))
    pixels = palette.take(((heights + 3) * (1023 / 6)).astype(np.int32), axis=0, mode="clip")
    pixels *= light[..., None]
    return np.asarray(pixels.clip(0, 255, out=pixels), np.uint8)


@lru_cache(maxsize=8)
def _land(seed: int, width: int, height: int) -> NDArray[np.uint16]:
    """The map at a frame size, with enough of it repeated that any view is one slice."""
    land = resized(_map(seed), 2 * width, 2 * height)
    if 2 * width > _MAP_WIDTH:  # grain, so that a larger frame really holds more detail
        land = (land + np.random.default_rng([seed, 2]).integers(-9, 10, (*land.shape[:2], 1), np.int16)).clip(0, 255)
    return np.pad(land.astype(np.uint16), ((0, height + 2), (0, width + 2), (0, 0)), "wrap")


def _cut(land: NDArray[np.uint16], left: float, top: float, width: int, height: int) -> NDArray[np.uint16]:
    (x, across), (y, down) = divmod(round(left * 16), 16), divmod(round(top * 16), 16)
    view = land[y : y + height + 1, x : x + width + 1]
    rows = view[:-1] * (16 - down)
    rows += view[1:] * down
    picture = rows[:, :-1] * (16 - across)
    rows *= across
    picture += rows[:, 1:]
    picture >>= 8
    return picture


@lru_cache(maxsize=8 * _BALLOONS)
def _balloon(seed: int, number: int, scale: float, width: int, height: int) -> NDArray[np.uint16]:
    """By phase down and across: how much light a balloon and its shadow let through, and what it adds, in 256ths."""
    random = np.random.default_rng([seed, 3, number])
    radius, gores, cloth = scale * random.uniform(0.05, 0.1), random.integers(3, 7), _colour(random.choice(_CLOTHS))

    def axis(pixels: float) -> _Floats:
        reach = int(1.6 * radius * pixels + 2) * _PHASES
        return ((np.arange(-reach, reach) + 0.5) / (_PHASES * radius * pixels)).astype(np.float32)

    x, y = axis(width * 9 / 16)[None], axis(height)[:, None]
    distance = np.hypot(x + 0.3, y + 0.3)
    inside = distance < 1
    is_coloured = (np.sin(gores * np.arctan2(y + 0.3, x + 0.3)) > 0) | (distance < 0.22)
    light = inside * (1 - 0.22 * ((x + 0.65) ** 2 + (y + 0.65) ** 2))
    shadow = 0.45 * np.clip(3 * (1 - np.hypot(x - 0.5, y - 0.5)), 0, 1)
    layers = np.stack([~inside * (1 - shadow), light * is_coloured, light * ~is_coloured])
    for _ in range(2):
        layers = np.asarray(sum(layers[:, phase : phase - _PHASES] for phase in range(_PHASES))).swapaxes(1, 2)
    through, coloured, white = (layer[..., None] * (256 / _PHASES**2) for layer in layers)
    fine = np.stack([through.repeat(3, axis=2), coloured * cloth + white * 250]).astype(np.uint16)
    phases = fine.reshape(2, fine.shape[1] // _PHASES, _PHASES, fine.shape[2] // _PHASES, _PHASES, 3)
    return np.ascontiguousarray(phases.transpose(2, 4, 0, 1, 3, 5)[::-1, ::-1])


def _paste(picture: NDArray[np.uint16], phases: NDArray[np.uint16], across: float, down: float) -> None:
    (x, x_phase), (y, y_phase) = (
        divmod(round(across * _PHASES) - 1, _PHASES),
        divmod(round(down * _PHASES) - 1, _PHASES),
    )
    rows, columns = phases.shape[3:5]
    left, top = x - columns // 2, y - rows // 2
    target = picture[max(top, 0) : top + rows, max(left, 0) : left + columns]
    through, added = phases[y_phase, x_phase, :, max(-top, 0) :, max(-left, 0) :][:, : len(target), : target.shape[1]]
    target[:] = (target * through + added) >> 8
