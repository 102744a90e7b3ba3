"""Colour tags that FFmpeg's scaler refuses. Each clip is encoded here by the standard's forward formulas."""

import av
import numpy as np
import pytest
from clips import make_clip

from provena_desktop.kinds.video.fingerprint.take import take_fingerprint
from provena_desktop.media.reader import Reader

COLOURS = np.array([(0.7, 0.3, 0.25), (0.3, 0.65, 0.35), (0.25, 0.35, 0.7), (0.7, 0.65, 0.3), (0.5, 0.5, 0.5)])
BT709, PQ, HLG = 1, 16, 18
LIGHT = np.linspace(0, 1, 100_001) ** 4
SIGNALS = {
    BT709: np.where(LIGHT < 0.018, 4.5 * LIGHT, 1.099 * LIGHT**0.45 - 0.099),
    PQ: ((3424 + 2413 * 32 * LIGHT ** (2610 / 16384)) / (4096 + 2392 * 32 * LIGHT ** (2610 / 16384))) ** (2523 / 32),
    HLG: np.where(LIGHT < 1 / 12, (3 * LIGHT) ** 0.5, 0.17883277 * np.log(abs(12 * LIGHT - 0.28466892)) + 0.55991073),
}


def ycbcr(of_red, of_blue):
    y = COLOURS @ (of_red, 1 - of_red - of_blue, of_blue)
    return y, (COLOURS[:, 2] - y) / (2 - 2 * of_blue), (COLOURS[:, 0] - y) / (2 - 2 * of_red)


def constant_luminance():
    y = np.interp(np.interp(COLOURS, SIGNALS[BT709], LIGHT) @ (0.2627, 0.678, 0.0593), LIGHT, SIGNALS[BT709])
    blue, red = COLOURS[:, 2] - y, COLOURS[:, 0] - y
    return y, blue / np.where(blue > 0, 1.5816, 1.9404), red / np.where(red > 0, 0.9936, 1.7184)


def ictcp(transfer):
    to_lms = np.array([(1688, 2146, 262), (683, 2951, 462), (99, 309, 3688)]) / 4096
    lms = np.interp(to_lms @ np.interp(COLOURS, SIGNALS[transfer], LIGHT).T, LIGHT, SIGNALS[transfer])
    chroma = {PQ: [(6610, -13613, 7003), (17933, -17390, -543)], HLG: [(3625, -7465, 3840), (9500, -9212, -288)]}
    return np.array([(2048, 2048, 0), *chroma[transfer]]) / 4096 @ lms


def limited(values):
    return np.array(values) * [[219], [224], [224]] + [[16], [128], [128]]


def ycgco(rgb, chroma_gain=1):
    red, green, blue = rgb.T
    cg, co = green / 2 - (red + blue) / 4, (red - blue) / 2
    return np.array([green / 2 + (red + blue) / 4, 128 + chroma_gain * cg, 128 + chroma_gain * co])


def stripes(path, levels, matrix, primaries=2, transfer=2, full=False, depth=10):
    """A lossless clip with a stripe for each colour. `levels` are the three planes' values, from 0 to 255."""
    codes = np.round(levels * 2 ** (depth - 8)).astype(np.uint8 if depth == 8 else np.uint16)
    layout = "yuv420p" if depth == 8 else "yuv420p10le"
    frame = av.VideoFrame(320, 64, layout)
    for plane, row in zip(frame.planes, codes, strict=True):
        plane.update(np.tile(row.repeat(plane.width // len(row)), (plane.height, 1)))
    with av.open(str(path), "w") as container:
        stream = container.add_stream("ffv1", 25, width=320, height=64, pix_fmt=layout)
        for tagged in stream.codec_context, frame:
            tagged.colorspace, tagged.color_primaries, tagged.color_trc = matrix, primaries, transfer
            tagged.color_range = 2 if full else 1
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def shown(path, matrix):
    with Reader(path) as reader:
        picture = next(reader.pictures())
        assert picture.frame.colorspace == matrix
        return picture.rgb(160, 32)[16, 16::32].astype(float)


@pytest.mark.parametrize(
    ("matrix", "levels", "tags"),
    [
        (8, ycgco(16 + 219 * COLOURS), {}),
        (8, ycgco(16 + 219 * COLOURS), {"depth": 8}),
        (8, ycgco(255 * COLOURS), {"full": True}),
        (10, limited(constant_luminance()), {}),
        (12, limited(ycbcr(0.2126, 0.0722)), {"primaries": 1}),
        (12, limited(ycbcr(0.2627, 0.0593)), {"primaries": 9}),
        (13, limited(constant_luminance()), {"primaries": 9}),
        (16, ycgco(255 * COLOURS / 4, 2), {"full": True}),
        (17, ycgco(255 * COLOURS / 2, 2), {"full": True}),
    ],
)
def test_a_rare_matrix_shows_its_true_colours(tmp_path, matrix, levels, tags):
    path = stripes(tmp_path / "a.mkv", levels, matrix, **tags)
    assert shown(path, matrix) == pytest.approx(255 * COLOURS, abs=2)


@pytest.mark.parametrize("transfer", [PQ, HLG])
def test_ictcp_looks_like_the_same_hdr_in_ycbcr(tmp_path, transfer):
    usual = stripes(tmp_path / "a.mkv", limited(ycbcr(0.2627, 0.0593)), 9, 9, transfer)
    rare = stripes(tmp_path / "b.mkv", limited(ictcp(transfer)), 14, 9, transfer)
    assert shown(rare, 14) == pytest.approx(shown(usual, 9), abs=4)


@pytest.mark.parametrize("matrix", [8, 10, 11, 12, 13, 14])
def test_any_matrix_gives_a_fingerprint_and_a_thumbnail(tmp_path, matrix):
    tags = {"x265-params": f"log-level=none:pools=none:colormatrix={matrix}"}
    path = make_clip(tmp_path / "a.mkv", 1, 0.4, size=(128, 72), codec="libx265", options=tags)
    reading = take_fingerprint(path)
    assert (reading.facts.seconds, reading.facts.damaged, reading.thumbnail[:2]) == (0.4, False, b"\xff\xd8")


@pytest.mark.parametrize(("tag", "value"), [("colorspace", 3), ("colorspace", 99), ("color_range", 3)])
def test_a_tag_with_no_meaning_counts_as_none(tmp_path, tag, value):
    with Reader(stripes(tmp_path / "a.mkv", limited(ycbcr(0.299, 0.114)), 2)) as reader:
        picture = next(reader.pictures())
        luma = picture.luma(160, 32)
        setattr(picture.frame, tag, value)
        assert picture.rgb(160, 32)[16, 16::32] == pytest.approx(255 * COLOURS, abs=3)
        assert (picture.luma(160, 32) == luma).all()
