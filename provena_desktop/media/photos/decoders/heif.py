"""Decoding HEIC and AVIF. Thumbnails are not used: phones' are so shifted and jagged that copies seem other shots."""

import io
import struct

import av
from PIL import Image
from PIL.AvifImagePlugin import AvifImageFile

from provena_desktop.media.photos.capture import noted_size, read_exif
from provena_desktop.media.photos.decoders.hevc import decode_item
from provena_desktop.media.photos.decoders.stored import Stored, in_memory
from provena_desktop.media.photos.limits import check_decoding, shrinking
from provena_desktop.media.photos.profiles import coded_profile
from provena_desktop.media.photos.structure.heif import Heif, Item, exif_in
from provena_desktop.model.errors import Unreadable

_CODECS = {"hvc1": "heic", "av01": "avif"}
_BYTES_EACH = 16
# The factor of shrinking from which the edges of blocks are left unsmoothed. With less, they would show.
_ROUGH_FROM = 4


def decode(data: bytes, least_pixels: int | None) -> Stored:
    heif = Heif(in_memory(data))
    main, tiles = heif.items[heif.main], [heif.items[each] for each in heif.tiles(heif.main)]
    if tiles[0].code not in _CODECS:
        raise Unreadable("its picture is coded as {0}, which cannot be decoded", ascii(tiles[0].code))
    check_decoding(*main.size, _BYTES_EACH, least_pixels)
    if any(end > len(data) for tile in tiles for _, end in tile.ranges):
        raise Unreadable("its picture is cut short or damaged")
    depth, (left, top, right, bottom) = _depth(tiles[0]), main.crop
    image = _av1(heif, data, least_pixels) if tiles[0].code == "av01" else _hevc(heif, least_pixels)
    if main.crop != (0, 0, *image.size):
        image = image.crop(main.crop)
    primaries, transfer = struct.unpack_from(">HH", heif.colour(heif.main, b"nclx") or bytes(4))
    profile = heif.colour(heif.main, b"prof", b"rICC") or coded_profile(primaries, transfer)
    exifs = (exif_in(heif.data(item)) for item in heif.attached("cdsc", heif.main).values() if item.code == "Exif")
    exif, size = next(exifs, b""), (right - left, bottom - top)
    capture, noted = read_exif(exif)
    # The boxes say which way is up. Some HEICs have none, but EXIF whose sizes show that no one has turned them since.
    is_unsaid = tiles[0].code == "hvc1" and not main.find("irot") and not main.find("imir")
    turn = noted if is_unsaid and noted.transposes and noted_size(exif) == size else main.turn
    return Stored(image, size, _CODECS[tiles[0].code], capture, turn, profile, transfer, depth)


def _depth(tile: Item) -> int:
    if tile.code == "hvc1":
        return 8 + (tile.find("hvcC")[17] & 7)
    flags = tile.find("av1C")[2]
    return 8 if not flags & 0x40 else 12 if flags & 0x20 else 10


def _av1(heif: Heif, data: bytes, least_pixels: int | None) -> Image.Image:
    """By Pillow, since imagecodecs aborts at the first frame of an animation."""
    stream = bytearray(data)
    for _, start, end in (box for box in heif.boxes if box.code in ("meta", "moov")):
        stream[start:end] = stream[start:end].replace(b"\0\0Exif", b"\0\0skip")  # or it would warn of damage there
    image = AvifImageFile(io.BytesIO(stream))
    check_decoding(*image.size, _BYTES_EACH, least_pixels)
    image.load()
    return image


def _hevc(heif: Heif, least_pixels: int | None) -> Image.Image:
    is_rough = shrinking(*heif.items[heif.main].size, least_pixels) >= _ROUGH_FROM
    try:
        image = decode_item(heif, heif.main, "RGB", is_rough)
        if (alpha := heif.alpha(heif.main)) is not None:
            check_decoding(*heif.items[alpha].size, _BYTES_EACH, None)
            image.putalpha(decode_item(heif, alpha, "L", False).resize(image.size))
    except av.FFmpegError as error:
        raise Unreadable("its picture is cut short or damaged") from error
    return image
