"""Turning a tag into parts, under one name whichever container spelt it, and leaving out what carries nothing."""

import hashlib
import re
from collections.abc import Iterable

from provena_desktop.model.messages import Message
from provena_desktop.model.parts import (
    CAMERA,
    CAPTURE_TIME,
    KEYWORDS,
    PLACE,
    PROJECTION,
    RATING,
    TIMECODE,
    TITLE,
    Form,
    Part,
    PartKind,
)
from provena_desktop.model.rules.tag_values import coordinates, is_no_later, is_same_place, iso_date, iso_place

MAKER = Message("camera maker")
DESCRIPTION = Message("description")
STEREO = Message("3D layout")
ALBUM = "album"
_LANGUAGE = Message("language")
_WRITTEN = "time of writing"  # when a program made the file: `tidied` keeps it only if nothing says an earlier time

_KEYS = {
    CAPTURE_TIME: "date creationdate date_recorded datetimeoriginal year date_time_original",
    _WRITTEN: "creation_time date_encoded",
    PLACE: "location location.iso6709",
    CAMERA: "model com.android.model",
    MAKER: "make com.android.manufacturer",
    TITLE: "title name displayname",
    KEYWORDS: "keywords",
    RATING: "rating rating.user",
    TIMECODE: "timecode",
    DESCRIPTION: "description comment",
    PROJECTION: "projection spherical-video",
    STEREO: "stereo_mode",
    _LANGUAGE: "language",
}
_NAMES = {key: name for name, keys in _KEYS.items() for key in keys.split()}
NAMED_TAGS = {str(name): name for name in _KEYS}

# Keys that tell only which program wrote the file, or repeat what its streams show.
_EMPTY_KEYS = re.compile(
    r"encoder|encoder_(options|settings)|software|writing_?(application|library)|vendor_id|metadatacreator"
    r"|major_brand|minor_version|compatible_brands|modification_date|alpha_mode|itunsmpb|encoding_params"
    r"|duration|bps|number_of_(frames|bytes)|_statistics_\w+|variant_bitrate|com\.android\.version"
    r"|wmfsdk\w+|deviceconformancetemplate|isvbr|vbr_peak|buffer_average|aspectratio[xy]"
    r"|has(video|audio|metadata|keyframes|cuepoints)|canseektoend|(data|video|audio|file)size|last(keyframe)?timestamp"
    r"|lastkeyframelocation|operational_pattern_ul|(product_|generation_)?uid|company_name|product_(name|version\w*)"
    r"|toolkit_version_num|application_platform|\w+_package_umid"
)
_GENERIC_TRACK_NAME = re.compile(
    r".*((video|picture|sound|audio|media|data|meta|subtitle|text|code|alias) ?handler?|produced by google.*|gpac.*)"
    r"|core media \w+|mono|stereo|surround"
    r"|(hinted )?(video|picture|audio|sound|subtitle)( track| stream)?",
    re.IGNORECASE,
)
_EMPTY_VALUES: dict[str, str] = {TIMECODE: r"[0:;.]+", _LANGUAGE: "und|unk", STEREO: "mono", RATING: r"0(\.0*)?"}
_TRACKS = {PartKind.PICTURE: Message("picture"), PartKind.SOUND: Message("sound")}
_TRACKS |= {PartKind.SUBTITLES: Message("subtitles"), PartKind.DATA: Message("data")}

# Characters of a tag that are shown, and that are stored. A longer tag counts by its digest, and fits no sidecar.
_SHOWN = 120
_STORED = 16_384


def tag_parts(key: str, text: str, track: PartKind | None = None) -> list[Part]:
    """The parts in one tag of a file, or of one of its tracks."""
    key, text = printable(key), printable(text).strip("\0 \t\r\n")
    key = key.lower().replace(" ", "_").removeprefix("com.apple.quicktime.")
    key = re.sub(r"(?<=\w)-[a-z]{3}$", "", key)  # FFmpeg repeats a tag with its language
    name = TITLE if key == "handler_name" else _NAMES.get(key, key)
    if _EMPTY_KEYS.fullmatch(key):
        return []
    if track and name == TITLE and _GENERIC_TRACK_NAME.fullmatch(text[:_SHOWN]):
        return []
    parts = named_parts(name, text)
    if track and name not in (CAPTURE_TIME, _WRITTEN, PLACE, CAMERA, MAKER, TIMECODE, PROJECTION, STEREO):
        return [part._replace(name=Message("{0} ({1})", name, _TRACKS.get(track, track))) for part in parts]
    return parts


def named_parts(name: str, text: str) -> list[Part]:
    """The parts in a tag that already has its common name."""
    if re.fullmatch(_EMPTY_VALUES.get(name, ""), text):
        return []
    if name in (CAPTURE_TIME, _WRITTEN):
        date = iso_date(text)
        name, text = ("date", text) if date is None else (name, date)
    elif name == PLACE and (place := coordinates(text)):
        text = iso_place(*place) if any(place) else ""
    texts = [word.strip() for word in re.split("[,;]", text)] if name == KEYWORDS else [text]
    return [_part(name, each) for each in texts if each]


def _part(name: str, text: str) -> Part:
    shown = text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
    if len(text) > _STORED:
        return Part(PartKind.TAG, name, shown, Form.BYTES, hashlib.sha256(text.encode()).hexdigest())
    return Part(PartKind.TAG, name, shown, Form.SETTING if name in (PROJECTION, STEREO) else Form.TEXT, text)


def bytes_part(name: str, data: bytes, kind: PartKind = PartKind.UNKNOWN) -> Part:
    """A part that counts only by its bytes."""
    return Part(kind, name, Message("{0} bytes", len(data)), Form.BYTES, hashlib.sha256(data).hexdigest())


def printable(text: str) -> str:
    """The same text under every PyAV, with no surrogates."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def tidied(parts: Iterable[Part]) -> list[Part]:
    """Says each tag once, with the best capture time first. Files repeat them in several places and spellings."""
    every = list(dict.fromkeys(parts))
    repeats = {part._replace(is_carried=False) for part in every if part.is_carried}
    every = [part for part in every if part not in repeats]
    dates = [part for part in every if part.name == CAPTURE_TIME]
    dates.sort(key=lambda part: (-len(part.content), part.content))
    for part in sorted((part for part in every if part.name == _WRITTEN), key=lambda part: part.content):
        if not any(is_no_later(date.content, part.content) for date in dates):
            stated = sum("T" in date.content for date in dates)
            dates.insert(stated, part._replace(name=CAPTURE_TIME))
    places: list[Part] = []
    for part in sorted((part for part in every if part.name == PLACE), key=lambda part: -len(part.content)):
        if not any(is_same_place(place.content, part.content) for place in places):
            places.append(part)
    rest = [part for part in every if part.name not in (CAPTURE_TIME, _WRITTEN, PLACE)]
    order = list(PartKind)
    return sorted([*dates, *places, *rest], key=lambda part: order.index(part.kind))
