"""RGB from the colour matrices that FFmpeg's scaler refuses. Numbers and formulas are those of ITU-T H.273."""

from typing import Any, cast

import av
import numpy as np
from av.video.reformatter import ColorRange
from numpy.typing import NDArray

from provena_desktop.media import hdr

_Floats = NDArray[np.floating[Any]]

_SCALER_MATRICES = frozenset((0, 1, 2, 4, 5, 6, 7, 9))
_YCGCO, _BT2020_CL, _YDZDX, _DERIVED, _DERIVED_CL, _ICTCP, _YCGCO_RE, _YCGCO_RO = 8, 10, 11, 12, 13, 14, 16, 17
_SPARE_BITS = {_YCGCO: 0, _YCGCO_RO: 1, _YCGCO_RE: 2}  # the reversible kinds store RGB in more bits than it has

# The shares of red and blue in luminance, by primaries.
_BT601, _BT709, _BT2020 = (0.299, 0.114), (0.2126, 0.0722), (0.2627, 0.0593)
_SHARES = {
    4: _BT601,
    5: (0.2220, 0.0713),
    6: (0.2124, 0.0866),
    7: (0.2124, 0.0866),
    8: (0.2536, 0.0681),
    9: _BT2020,
    11: (0.2095, 0.0689),
    12: (0.2290, 0.0793),
    22: (0.2318, 0.0960),
}
_RGB_TO_LMS = ((1688, 2146, 262), (683, 2951, 462), (99, 309, 3688))  # in 4096ths, as are the next two
_LMS_TO_ICTCP_PQ = ((2048, 2048, 0), (6610, -13613, 7003), (17933, -17390, -543))
_LMS_TO_ICTCP_HLG = ((2048, 2048, 0), (3625, -7465, 3840), (9500, -9212, -288))


def is_refused(frame: av.VideoFrame) -> bool:
    """Whether the frame has chroma, in a matrix that the scaler does not convert."""
    layout = frame.format
    return frame.colorspace not in _SCALER_MATRICES and not layout.is_rgb and len(layout.components) >= 3


def stored_range(frame: av.VideoFrame) -> ColorRange:
    is_full = frame.color_range == ColorRange.JPEG or frame.format.name.startswith("yuvj")
    return ColorRange.JPEG if is_full else ColorRange.MPEG


def to_rgb(wide: av.VideoFrame, frame: av.VideoFrame) -> _Floats:
    """Rows of RGB from 0 to 1, given the frame as `yuv444p16le` in its stored matrix and range."""
    matrix, transfer = frame.colorspace, frame.color_trc
    black, span, chroma_span = (0, 255, 255) if stored_range(frame) == ColorRange.JPEG else (16, 219, 224)
    rows = (np.frombuffer(cast(bytes, plane), "<u2").reshape(wide.height, -1) for plane in wide.planes)
    y, u, v = (values[:, : wide.width].astype(np.float32) / 256 for values in rows)
    u, v = u - 128, v - 128
    if (spare := _SPARE_BITS.get(matrix)) is not None:
        y, u, v = y * 2**spare, u * max(spare, 1), v * max(spare, 1)
        rgb = (np.dstack([y - u + v, y + u, y - u - v]) - black) / span
        return np.asarray(rgb.clip(0, 1), np.float32)
    y, u, v = (y - black) / span, u / chroma_span, v / chroma_span
    shares = _SHARES.get(frame.color_primaries, _BT709)
    if matrix == _ICTCP:
        lms = _undo(_LMS_TO_ICTCP_HLG if transfer == hdr.HLG else _LMS_TO_ICTCP_PQ, np.dstack([y, u, v]))
        rgb = _signal(_undo(_RGB_TO_LMS, _light(lms, transfer)), transfer)
    elif matrix in (_BT2020_CL, _DERIVED_CL):
        rgb = _from_constant_luminance(y, u, v, _BT2020 if matrix == _BT2020_CL else shares, transfer)
    elif matrix == _YDZDX:
        rgb = np.dstack([2 * v + 0.991902 * y, y, (2 * u + y) / 0.986566])
    else:  # a matrix that we do not know counts as none, for which the scaler takes BT.601
        of_red, of_blue = shares if matrix == _DERIVED else _BT601
        red, blue = y + 2 * (1 - of_red) * v, y + 2 * (1 - of_blue) * u
        rgb = np.dstack([red, (y - of_red * red - of_blue * blue) / (1 - of_red - of_blue), blue])
    return np.asarray(rgb.clip(0, 1), np.float32)


def _undo(matrix: tuple[tuple[int, int, int], ...], pixels: _Floats) -> _Floats:
    return pixels @ np.linalg.inv(np.array(matrix) / 4096).T.astype(np.float32)


def _from_constant_luminance(y: _Floats, u: _Floats, v: _Floats, shares: tuple[float, float], transfer: int) -> _Floats:
    def primary(difference: _Floats, share: float) -> _Floats:
        alone, without = _signal(np.array([share, 1 - share], np.float32), transfer)
        return np.asarray(y + 2 * difference * np.where(difference > 0, 1 - alone, without), np.float32)

    of_red, of_blue = shares
    red, blue = primary(v, of_red), primary(u, of_blue)
    rest = _light(y, transfer) - of_red * _light(red, transfer) - of_blue * _light(blue, transfer)
    return np.dstack([red, _signal(rest / (1 - of_red - of_blue), transfer), blue])


def _light(signal: _Floats, transfer: int) -> _Floats:
    """Linear light from 0 to 1. Every transfer but PQ and HLG is taken for that of BT.709."""
    signal = signal.clip(0, 1)
    if transfer == hdr.PQ:
        power = signal ** (1 / 78.84375)
        light = (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125)
    elif transfer == hdr.HLG:
        light = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    else:
        light = np.where(signal < 0.081, signal / 4.5, ((signal + 0.099) / 1.099) ** (1 / 0.45))
    return np.asarray(light, np.float32)


def _signal(light: _Floats, transfer: int) -> _Floats:
    """The inverse of `_light`."""
    light = light.clip(0, 1)
    if transfer == hdr.PQ:
        power = light**0.1593017578125
        signal = ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    elif transfer == hdr.HLG:
        bright = 0.17883277 * np.log(np.maximum(12 * light, 1) - 0.28466892) + 0.55991073
        signal = np.where(light <= 1 / 12, np.sqrt(3 * light), bright)
    else:
        signal = np.where(light < 0.018, 4.5 * light, 1.099 * light**0.45 - 0.099)
    return np.asarray(signal, np.float32)
