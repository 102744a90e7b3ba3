"""The sections of a Photoshop document, and its resources, which JPEG and TIFF embed too."""

import struct
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from provena_desktop.media.parts.raw import Range, RawFile

IPTC, THUMBNAIL, PROFILE, VERSION, EXIF, XMP = 1028, 1036, 1039, 1057, 1058, 1060
BITMAP, GREY, INDEXED, RGB, CMYK, MULTICHANNEL, DUOTONE, LAB = 0, 1, 2, 3, 4, 7, 8, 9
PLAIN, RUNS = 0, 1


def resources(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """The number, name and contents of each. Whatever is left comes last, as number 0."""
    at = 0
    while data.startswith(b"8BIM", at) and at + 12 <= len(data):
        name = data[at + 7 : at + 7 + data[at + 6]]
        start = at + 12 + len(name) // 2 * 2
        end = start + int.from_bytes(data[start - 4 : start])
        if end > len(data):
            break
        yield int.from_bytes(data[at + 4 : at + 6]), name, data[start:end]
        at = end + (end - start) % 2
    yield 0, b"", data[at:]


class Psd:
    """Raises `ValueError` or `struct.error` if the file ends before its picture starts."""

    def __init__(self, raw: RawFile) -> None:
        self._raw = raw
        numbers: tuple[int, ...] = struct.unpack(">4xH6xHIIHH", raw.read(0, 26))
        self._version, self.channels, self.height, self.width, self.depth, self.mode = numbers
        self.palette = self._section(26, 4)
        self.resources = self._section(self.palette[1], 4)
        self.layers = self._section(self.resources[1], 4 * self._version)
        self.compression: int = struct.unpack(">H", raw.read(self.layers[1], self.layers[1] + 2))[0]
        self.colours = {RGB: 3, LAB: 3, CMYK: 4}.get(self.mode, 1)
        self.row_size = -(-self.width * self.depth // 8)

    def _section(self, at: int, size: int) -> Range:
        return at + size, at + size + int.from_bytes(self._raw.read(at, at + size))

    def planes(self) -> list[Range]:
        """Where each channel of the merged picture lies. Raises `ValueError` for a compression that is not known."""
        start, rows, each = self.layers[1] + 2, self.channels * self.height, 2 * self._version
        if self.compression == PLAIN:
            sizes = [self.row_size * self.height] * self.channels
        elif self.compression == RUNS:
            table = np.frombuffer(self._raw.read(start, start + rows * each), f">u{each}")
            sizes, start = table.reshape(self.channels, self.height).sum(axis=1).tolist(), start + rows * each
        else:
            raise ValueError("unknown compression")
        return list(pairwise(accumulate(sizes, initial=start)))
