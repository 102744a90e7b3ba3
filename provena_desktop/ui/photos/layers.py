"""Decoding a picture into layers of falling size, so that it is drawn cleanly at any zoom and in bounded memory."""

import threading
from contextlib import closing, nullcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage

from provena_desktop.ui.photos.pair import WHOLE_FRAME, Subject
from provena_desktop.ui.state.open_files import YieldingSeeker, kept_in_place

# Pixels along each side of the most that one layer holds, at four bytes each. A picture with more pixels than that
# square is held only around the place in view, and decoded again when the view leaves it.
_WINDOW = 5120
_LONGEST = 16384  # Qt's painter cannot address twice that
_SHORTEST = 128

_one_huge_picture = threading.Lock()  # its decoder holds all of it, so two at once would double the peak of memory


class Layer(NamedTuple):
    """A picture, or part of it, at one resolution."""

    image: QImage
    area: QRectF
    """In shares of the frame."""
    width: int
    """Of the whole picture, at this resolution."""

    @property
    def pixels(self) -> int:
        return self.image.width() * self.image.height()

    @property
    def is_whole(self) -> bool:
        return self.area == WHOLE_FRAME


class Layers(NamedTuple):
    """A picture in sRGB, upright."""

    size: QSizeF
    """In the file's own pixels."""
    finest_first: tuple[Layer, ...]
    focus: QPointF
    """The place around which the layers that are not whole were cut."""
    most_width: float
    """That a decode can give. A decoder that gave less than it was asked for has no more."""

    def for_width(self, width: float) -> list[Layer]:
        """What to draw, in order, for a picture that is this many pixels wide on the screen."""
        layers = self.finest_first
        best = next((each for each in reversed(layers) if each.width >= width), layers[0])
        return [best] if best.is_whole else [next(each for each in layers if each.is_whole), best]

    def suffice(self, width: float, focus: QPointF) -> bool:
        """Whether decoding again would show no more, at this width and around this place."""
        best = self.for_width(width)[-1]
        across, down = abs(focus.x() - self.focus.x()), abs(focus.y() - self.focus.y())
        moved = max(across, down * self.size.height() / self.size.width()) * best.width
        return best.width >= min(width, self.most_width) and (best.is_whole or moved < _WINDOW / 5)

    def reduced(self, most_pixels: int) -> "Layers":
        kept = tuple(each for each in self.finest_first if each.is_whole and each.pixels <= most_pixels)
        return self._replace(finest_first=kept)


def decode_layers(subject: Subject, least_pixels: int, focus: QPointF) -> Layers:
    """Not for the window's thread. Raises `Unreadable` with the cause."""
    import cv2

    is_huge = subject.facts.width * subject.facts.height > _WINDOW**2
    with _one_huge_picture if is_huge else nullcontext():
        pixels, profile, size = _decode(subject, least_pixels)
        most_width = pixels.shape[1] if pixels.shape[0] * pixels.shape[1] < least_pixels else size.width()
        layers = [_layer(pixels, profile, focus)]
        while max(pixels.shape) > _SHORTEST:
            half = (pixels.shape[1] + 1) // 2, (pixels.shape[0] + 1) // 2
            pixels = np.asarray(cv2.resize(pixels, half, interpolation=cv2.INTER_AREA))
            layers.append(_layer(pixels, profile, focus))
    return Layers(size, tuple(layers), focus, most_width)


def _decode(subject: Subject, least_pixels: int) -> tuple[NDArray[np.uint8], bytes, QSizeF]:
    from provena_desktop.media.photos.decoding import decode_photo

    path, facts = subject.file.path, subject.facts
    if subject.time is not None:
        with closing(YieldingSeeker(path, facts.seekable)) as seeker:
            pixels = seeker.picture_at(subject.time).rgb(facts.width, facts.height)
        return pixels, b"", QSizeF(facts.width, facts.height)
    with kept_in_place(path):
        photo = decode_photo(path, least_pixels)
    return photo.pixels, photo.profile, QSizeF(photo.width, photo.height)


def _layer(pixels: NDArray[np.uint8], profile: bytes, focus: QPointF) -> Layer:
    import cv2

    from provena_desktop.media.photos.profiles import converted

    height, width = pixels.shape[:2]
    most = _LONGEST if width * height <= _WINDOW**2 else _WINDOW
    across, down = min(width, most), min(height, most)
    left = min(max(round(focus.x() * width - across / 2), 0), width - across)
    top = min(max(round(focus.y() * height - down / 2), 0), height - down)
    part = converted(pixels[top : top + down, left : left + across], profile)
    image = QImage(across, down, QImage.Format.Format_RGB32)
    # Qt's own conversion would hold the interpreter's lock, and so stall the window.
    cv2.cvtColor(part, cv2.COLOR_RGB2BGRA, np.frombuffer(image.bits(), np.uint8).reshape(down, across, 4))
    area = QRectF(left / width, top / height, across / width, down / height)
    return Layer(image, area, width)
