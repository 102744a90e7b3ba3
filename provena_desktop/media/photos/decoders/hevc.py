"""Decoding a picture of a HEIC, which is one frame of HEVC or a grid of them."""

import struct
from collections.abc import Iterator
from itertools import groupby

import av
from av.video.reformatter import ColorRange, Interpolation, VideoReformatter
from PIL import Image

from provena_desktop.media.colour import stored_range
from provena_desktop.media.photos.structure.heif import Heif, Item

_BT601 = 6
_UNSPECIFIED = 2
_EXACT = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
_LARGEST_BLOCK = 64


def decode_item(heif: Heif, number: int, mode: str, is_rough: bool) -> Image.Image:
    """In RGB or L, before any crop or turn. A rough picture is only good for shrinking."""
    item, tiles = heif.items[number], [heif.items[each] for each in heif.tiles(number)]
    (width, height), (across, down) = item.size, tiles[0].size
    columns, rows = -(-width // across), -(-height // down)
    if columns * rows != len(tiles) or (item.code == "grid" and heif.data(item)[3] + 1 != columns):
        raise ValueError("the tiles do not make the picture")
    if across > 2 * max(width, 1024) or down > 2 * max(height, 1024):
        raise ValueError("a tile is larger than the picture")
    picture, scaler, numbers = Image.new(mode, (width, height)), VideoReformatter(), heif.colour(number, b"nclx")
    for place, frame in zip(range(len(tiles)), _frames(heif, tiles, is_rough), strict=True):
        if frame.width < across or frame.height < down:
            raise ValueError("a tile is smaller than it says")
        matrix, levels = frame.colorspace, stored_range(frame)
        if numbers:
            matrix, flags = struct.unpack_from(">4xHB", numbers)
            levels = ColorRange.JPEG if flags >> 7 else ColorRange.MPEG
        frame.colorspace = _BT601 if matrix == _UNSPECIFIED else matrix
        shown = scaler.reformat(
            frame,
            format="rgb24" if mode == "RGB" else "gray",
            src_color_range=levels,
            dst_color_range=ColorRange.JPEG,
            interpolation=Interpolation.BILINEAR if is_rough else _EXACT,
            threads=1,
        )
        picture.paste(Image.fromarray(shown.to_ndarray()), (place % columns * across, place // columns * down))
    return picture


def _frames(heif: Heif, tiles: list[Item], is_rough: bool) -> Iterator[av.VideoFrame]:
    most = (tiles[0].size[0] + 2 * _LARGEST_BLOCK) * (tiles[0].size[1] + 2 * _LARGEST_BLOCK)
    for setup, same in groupby(tiles, lambda tile: tile.find("hvcC")):
        codec = av.CodecContext.create("hevc", "r")
        codec.extradata, codec.thread_count = setup, 1
        codec.options = {"max_pixels": str(most), "err_detect": "explode"}
        codec.options |= {"skip_loop_filter": "all"} if is_rough else {}
        for tile in same:
            yield from codec.decode(av.Packet(heif.data(tile)))
        yield from codec.decode(None)
