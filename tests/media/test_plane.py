import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from provena_desktop.media.plane import Plane

sides = st.integers(1, 24).flatmap(lambda side: st.tuples(st.just(side), st.integers(1, side)))


@given(sides, sides, st.sampled_from([(0, 255), (16, 235)]), st.integers(0, 99))
def test_each_pixel_is_the_mean_of_the_area_that_it_covers(widths, heights, levels, seed):
    (width, across), (height, down), (black, white) = widths, heights, levels
    rows = np.random.default_rng(seed).integers(0, 256, (height, width + 5), np.uint8)
    means = rows[:, :width].repeat(down, 0).repeat(across, 1).reshape(down, height, across, width).mean(axis=(1, 3))
    expected = ((means - black) * 255 / (white - black)).clip(0, 255)
    assert np.abs(Plane(rows, width, black, white).shrunk(across, down) - expected).max() <= 3
