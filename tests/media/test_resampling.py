"""The C kernels of the frame check, against plain NumPy."""

import av
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from provena_desktop.kinds.video.verify.grids import cell_means, local_means, resampled
from provena_desktop.media.cells import CELL, Cells
from provena_desktop.media.picture import Display, Picture, turned
from provena_desktop.media.resampling import FINE, Axis, to_fine, to_levels
from provena_desktop.model.framing import Rect, Turn

seeds, turns = st.integers(0, 99), st.sampled_from(list(map(Turn, range(8))))
sides = st.integers(1, 150).flatmap(lambda side: st.tuples(st.just(side), st.integers(-(-side // 8), side)))


def area_weights(pixels, count):
    return np.eye(pixels).repeat(count, 0).reshape(count, pixels, pixels).mean(axis=1)


@settings(max_examples=40)
@given(sides, sides, st.sampled_from([(0, 255), (16, 235)]), seeds)
def test_each_level_is_the_mean_of_the_area_that_it_covers(widths, heights, ends, seed):
    (width, across), (height, down), (black, white) = widths, heights, ends
    plane = np.random.default_rng(seed).integers(0, 256, (height, width + 5), np.uint8)[:, :width]
    means = area_weights(height, down) @ plane @ area_weights(width, across).T
    expected = ((means - black) * 255 / (white - black)).clip(0, 255)
    assert np.abs(to_levels(plane, Axis(down), Axis(across), black, white) - expected).max() <= 2.5


@settings(max_examples=40)
@given(sides, sides, turns, st.floats(0, 0.3), st.floats(0.5, 0.9), seeds)
def test_a_part_is_blurred_and_placed_however_the_plane_lies(widths, heights, turn, margin, blur, seed):
    (width, across), (height, down) = widths, heights
    plane = turned(np.random.default_rng(seed).integers(0, 256, (height, width), np.uint8), turn)
    expected = resampled(plane, Rect(margin, 0, 1, 1 - margin), (down, across), blur)
    found = to_fine(plane, Axis(down, 0, 1 - margin, blur), Axis(across, margin, 1, blur))
    assert np.abs(found / FINE - expected).max() <= 2.5


@given(st.integers(1, 12), st.integers(1, 20), seeds)
def test_cells_are_measured_as_by_the_formulas(rows, columns, seed):
    chance = np.random.default_rng(seed)
    fine = chance.integers(0, 255 * FINE, (2, rows * CELL, columns * CELL), np.uint16)
    colours = chance.uniform(0, 255, (2, 3, rows, columns)).astype(np.float32)
    weights = (chance.random((rows, columns)) < 0.8).astype(np.float32)
    (one, other), lumas = map(Cells, fine, colours), (fine / FINE).astype(np.float32)
    slopes = sum(np.diff(lumas, axis=axis, prepend=lumas.take([0], axis)) ** 2 for axis in (1, 2))
    textures, apart = np.array(list(map(cell_means, slopes))), cell_means(lumas[0] - lumas[1]) * weights
    tint = (colours[0] - colours[1]) * weights
    expected = [
        np.sqrt(cell_means((lumas[0] - lumas[1]) ** 2)) * weights,
        np.sqrt(local_means(textures).min(axis=0)),
        *np.sqrt(local_means(textures * weights, 2)),
        np.linalg.norm(local_means(tint - tint.mean(axis=0), 2), axis=0) * weights,
        np.abs(local_means(apart, 2)) * weights,
    ]
    assert np.allclose(one.contrast(other, weights), expected, atol=0.02)
    assert np.allclose(one.gaps([other, one], weights), [[np.abs(apart).sum(), 0], [(apart**4).sum(), 0]], 1e-3, 1e-3)


@pytest.mark.parametrize("layout", ["yuv420p", "yuvj422p", "nv12", "yuv420p10le"])
@pytest.mark.parametrize("matrix", [1, 2, 4, 7, 9])
def test_planes_mix_to_the_colours_that_the_scaler_gives(layout, matrix):
    frame = av.VideoFrame.from_ndarray(np.full((34, 70, 3), (190, 60, 110), np.uint8), "rgb24").reformat(format=layout)
    frame.colorspace = matrix
    picture = Picture(0, 1, frame, Display(frame, None))
    planes = picture.planes(40, 20).detached()
    assert planes.mixing @ [*(each.mean() for each in planes.colours), 1] == pytest.approx(
        picture.rgb(4, 4)[0, 0], abs=4
    )
