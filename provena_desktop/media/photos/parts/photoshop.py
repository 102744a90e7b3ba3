"""Photoshop's resources, and the IPTC tags that are mostly kept in one of them."""

from collections.abc import Iterator

from provena_desktop.media.photos.parts.embedded import profile_parts, tag_set, text_parts, xmp_parts
from provena_desktop.media.photos.structure.psd import EXIF, IPTC, PROFILE, XMP, resources
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import CAPTURE_TIME, KEYWORDS, TITLE, Part, PartKind
from provena_desktop.model.rules.tag_parts import DESCRIPTION, bytes_part, tag_parts

_PATHS = range(2000, 3000)
# Density, thumbnails, a digest, the program's version, and its settings for saving, printing and its own window.
_EMPTY = {1005, 1011, 1013, 1014, 1016, 1024, 1026, 1030, 1033, 1034, 1036, 1037, 1041, 1044, 1049, 1057, 1061, 1062}
_EMPTY |= {1064, 1069, 1072, 1082, 1083, 10000}

_NAMES = {(2, 5): TITLE, (2, 25): KEYWORDS, (2, 80): "artist", (2, 116): "copyright", (2, 120): DESCRIPTION}
_NAMES |= {(2, 90): "photoshop:City", (2, 95): "photoshop:State", (2, 101): "photoshop:Country"}
_NAMES |= {(2, 105): "photoshop:Headline", (2, 110): "photoshop:Credit", (2, 115): "photoshop:Source"}
_TAKEN, _TAKEN_AT, _MADE, _MADE_AT = (2, 55), (2, 60), (2, 62), (2, 63)
_EMPTY_IPTC = {(1, 0), (1, 90), (2, 0), (2, 65), (2, 70)}  # versions, the encoding and the program
_DATASET = 0x1C


def resource_parts(data: bytes, in_full: bool, exifs: list[bytes] | None = None) -> Iterator[Part]:
    """EXIF is added to `exifs` if that is given. Otherwise it is a second copy, and counts by its bytes."""
    others, paths = [], []
    for number, name, body in resources(data):
        if number == IPTC:
            yield from iptc_parts(body)
        elif number == XMP:
            yield from xmp_parts(body)
        elif number == PROFILE:
            yield from profile_parts(body)
        elif number == EXIF and exifs is not None:
            exifs.append(body)
        elif number in _PATHS:
            paths.append(name + body)
        elif number not in _EMPTY and any(body):
            others.append(b"%d %b" % (number, body))
    yield from tag_set(Message("Photoshop settings"), others, in_full)
    yield from (bytes_part(Message("drawn path"), path, PartKind.DATA) for path in paths)


def iptc_parts(data: bytes) -> Iterator[Part]:
    at, times = 0, dict[tuple[int, int], str]()
    while at + 5 <= len(data) and data[at] == _DATASET:
        key, end = (data[at + 1], data[at + 2]), at + 5 + int.from_bytes(data[at + 3 : at + 5])
        if end > len(data) or data[at + 3] >> 7:
            break
        value, at = data[at + 5 : end], end
        if key in (_TAKEN, _TAKEN_AT, _MADE, _MADE_AT) and key not in times and value.isascii():
            times[key] = value.decode()
        elif key not in _EMPTY_IPTC:
            yield from text_parts(_NAMES.get(key, f"IPTC {key[0]}:{key[1]}"), value)
    taken, made = ("T".join(filter(None, map(times.get, keys))) for keys in ((_TAKEN, _TAKEN_AT), (_MADE, _MADE_AT)))
    yield from text_parts(CAPTURE_TIME, taken)
    yield from tag_parts("creation_time", made)
    if any(data[at:]):
        yield bytes_part(Message("IPTC that cannot be read"), data[at:])
