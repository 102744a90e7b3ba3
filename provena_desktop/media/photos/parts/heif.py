"""The parts of a HEIC or an AVIF."""

import struct
from collections import defaultdict
from collections.abc import Iterator

from provena_desktop.media.parts.boxes import Box
from provena_desktop.media.parts.picture import AMBIENT_LIGHT, DISPLAY, LIGHT_LEVELS
from provena_desktop.media.parts.raw import TRAILER, Range, RawFile, unknown_name
from provena_desktop.media.photos.parts.embedded import coded_colour_parts, profile_parts, unused_parts, xmp_parts
from provena_desktop.media.photos.parts.exif import exif_parts
from provena_desktop.media.photos.parts.names import ANIMATION, GAIN_MAP, TRANSPARENCY, VIDEO, picture_name
from provena_desktop.media.photos.structure.heif import Heif, Item, exif_in
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.rules.tag_parts import bytes_part

_TABLES = ("hdlr", "dinf", "pitm", "iinf", "iref", "iprp", "iloc", "grpl")
_DECODING = ("ispe", "pixi", "pasp", "colr", "hvcC", "av1C", "irot", "imir", "clap", "a1op", "a1lx", "lsel")
_PROPERTIES = {"mdcv": DISPLAY, "clli": LIGHT_LEVELS, "amve": AMBIENT_LIGHT}
# Rows or columns that a crop may hide, as coders round sizes up to their blocks. More could hide real picture.
_PADDING = 64


def heif_parts(raw: RawFile) -> Iterator[Part]:
    heif = Heif(raw)
    yield from _of_main(heif, raw)
    yield from _of_others(heif, raw)
    used = [each for item in heif.items.values() for each in item.ranges]
    frames = [(box.start, box.end) for box in heif.boxes if box.code in ("moov", "mdat")]
    is_animated = any(box.code == "moov" for box in heif.boxes)
    if is_animated:
        yield raw.joined(ANIMATION, frames, PartKind.DATA)
    laid_out = ("ftyp", "moov", *(("mdat",) if is_animated else ()))
    meta = next(box for box in heif.boxes if box.code == "meta")
    for box in heif.boxes:
        if box.code not in laid_out and box != meta:
            yield from _of_box(raw, box, used)
    for box in heif.tables:
        if box.code not in _TABLES:
            yield from _of_box(raw, box, used)


def _of_box(raw: RawFile, box: Box, used: list[Range]) -> list[Part]:
    if box.code in ("mdat", "idat"):
        return unused_parts(raw, used, box.start, box.end)
    if box.code in ("free", "skip"):
        return raw.padding(box.start, box.end)
    if box.code == "mpvd":
        return [raw.unknown(VIDEO, (box.start, box.end), kind=PartKind.ATTACHMENT)]
    return raw.unless_blank(unknown_name(box.code) if box.code else TRAILER, box.start, box.end)


def _of_main(heif: Heif, raw: RawFile) -> Iterator[Part]:
    main = heif.items[heif.main]
    yield from profile_parts(profile := heif.colour(heif.main, b"prof", b"rICC"))
    if not profile and (numbers := heif.colour(heif.main, b"nclx")):
        yield from coded_colour_parts(*struct.unpack_from(">HH", numbers))
    for code, data in main.properties:
        if code not in _DECODING and any(data):
            yield bytes_part(_PROPERTIES.get(code) or unknown_name(code), data, PartKind.TAG)
    left, top, right, bottom = main.crop
    if max(main.size[0] - right, main.size[1] - bottom) >= _PADDING or left or top:
        coded = (each for tile in heif.tiles(heif.main) for each in heif.items[tile].ranges)
        yield raw.joined(Message("picture outside its crop"), coded, PartKind.DATA)


def _of_others(heif: Heif, raw: RawFile) -> Iterator[Part]:
    shown = [heif.main, *heif.attached("thmb", heif.main)]
    if (alpha := heif.alpha(heif.main)) is not None:
        shown.append(alpha)
        yield TRANSPARENCY
    accounted = {*shown, *(tile for number in shown for tile in heif.tiles(number))}
    owners = {tile: item for item in heif.items.values() if item.code == "grid" for tile in item.references["dimg"]}
    others: dict[str, list[Range]] = defaultdict(list)
    for number, item in heif.items.items():
        described = item.references.get("cdsc", [heif.main])
        if item.code == "Exif" and heif.main in described:
            yield from exif_parts(exif_in(heif.data(item)), raw.in_full)
        elif item.is_xmp and heif.main in described:
            yield from xmp_parts(heif.data(item))
        elif number not in accounted:
            subject = item if heif.main in described else heif.items[described[0]]
            others[_name(owners.get(number, subject))] += item.ranges
    yield from (raw.joined(name, ranges, PartKind.DATA) for name, ranges in others.items())


def _name(item: Item) -> str:
    if item.code == "tmap":
        return GAIN_MAP
    return picture_name(item.role) if item.find("ispe") else unknown_name(item.code)
