"""One name for each of a recording's tags and other parts, whichever format spelt it."""

import re
from collections.abc import Iterator

from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind
from provena_desktop.model.rules.tag_parts import ALBUM, DESCRIPTION, NAMED_TAGS, bytes_part, tag_parts

CUE_POINTS = Message("cue points")
CUE_SHEET = Message("cue sheet")
LOOPS = Message("loops and sampler settings")
DAMAGED_TAG = Message("a tag that cannot be read")

# The spellings of ID3, Vorbis comments, APE, MP4, ASF, INFO and FFmpeg, without case, punctuation or `WM/`.
_SPELLINGS = {
    "title": "tit2 tt2 inam",
    "artist": "tpe1 tp1 iart author",
    ALBUM: "talb tal iprd albumtitle",
    "album_artist": "tpe2 tp2 albumartist band",
    "track": "trck trk iprt itrk tracknumber partnumber",
    "track_total": "tracktotal totaltracks totalparts",
    "disc": "tpos tpa discnumber partofset partofaset",
    "disc_total": "disctotal totaldiscs",
    "date": "tdrc icrd year datereleased tdrl",
    "creation_time": "tden encodingtime",
    "original_date": "tdor tory tor originaldate originalyear originalreleasetime originalreleaseyear",
    "comment": "icmt",
    "genre": "tcon tco ignr",
    "composer": "tcom tcm",
    "conductor": "tpe3 tp3",
    "lyricist": "text txt writer",
    "engineer": "ieng",
    "copyright": "tcop tcr icop",
    "label": "tpub tpb publisher organization",
    "isrc": "tsrc trc",
    "media": "tmed imed",
    "bpm": "tbpm tbp tmpo beatsperminute",
    "key": "tkey initialkey",
    "language": "tlan ilng",
    "keywords": "ikey",
    "grouping": "tit1 tt1 contentgroupdescription",
    "subtitle": "tit3 tt3",
    "compilation": "tcmp tcp iscompilation",
    "lyrics": "unsyncedlyrics uslt",
    "encoder": "tsse tss isft toolname toolversion encodingsettings",
    "encoded_by": "tenc ten itch encodedby",
    "artist_sort": "tsop soar artistsort sortartist artistsortorder",
    "album_artist_sort": "tso2 soaa albumartistsort sortalbumartist albumartistsortorder",
    "album_sort": "tsoa soal albumsort sortalbum albumsortorder",
    "title_sort": "tsot sonm titlesort sortname titlesortorder",
    "catalogue_number": "catalognumber catalogno",
    "release_type": "releasetype musicbrainzalbumtype",
    "release_status": "releasestatus musicbrainzalbumstatus",
    "release_country": "releasecountry musicbrainzalbumreleasecountry",
    "acoustid_id": "acoustidid",
}
_NAMES = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in (name, *spellings.split())}
# Tags that an encoder works out from the sound.
_DERIVED = frozenset({"tlen", "tle", "tsiz", "tflt", "itunnorm", "peakvalue", "averagelevel", "wmadrcpeakreference"})
_DEFAULTS = {("compilation", "0"), ("gapless_playback", "0"), ("media_type", "1"), ("bpm", "0"), ("track", "0")}
_DEFAULTS |= {(DESCRIPTION, "Processed by SoX")}
_PROGRAM = re.compile(r"(itunes|lame|lav[cf]|exact audio copy|dbpoweramp|x lossless decoder)[ v]*[\d.]*", re.IGNORECASE)
_LISTS = frozenset({"artist", "artists", "genre", "composer", "performer", "engineer", "producer", "isrc"})
_NUMBER = re.compile(r"0*(\d+)(?: */ *0*(\d+))?")
_ANY_COVER = re.compile(r"((album|front|back) )?cover( art)?( \(\w+\))?|(cover|folder|front)\.\w+|other", re.IGNORECASE)


def renamed(part: Part) -> Iterator[Part]:
    """A tag under its common name, with a part for each of its values. Any other part stays as it is."""
    if part.kind is not PartKind.TAG or part.form is not Form.TEXT or part.name in NAMED_TAGS:
        yield from () if (part.name, part.content) in _DEFAULTS else [part]
        return
    if isinstance(part.name, Message):  # of one track among several
        yield part
        return
    key, text = part.name.removeprefix("wm/"), part.content.replace("\r\n", "\n").replace("\r", "\n")
    spelling = re.sub(r"[\W_]", "", key)
    name = _NAMES.get(spelling, spelling if spelling.startswith("musicbrainz") else key)
    name = "lyrics" if key.startswith("lyrics-") else name
    if part.name == "wm/track" and text.isdecimal() and len(text) < 9:  # it counts from 0
        text = str(int(text) + 1)
    if spelling in _DERIVED or (name, text) in _DEFAULTS or (name == "encoded_by" and _PROGRAM.fullmatch(text)):
        return
    if name in ("track", "disc", "track_total", "disc_total") and (number := _NUMBER.fullmatch(text)):
        yield from tag_parts(name, number[1])
        yield from tag_parts(f"{name}_total", number[2] or "")
    else:
        for value in text.split(";") if name in _LISTS else [text]:
            yield from tag_parts(name, value)


def cover_parts(picture: bytes, description: str) -> list[Part]:
    return [bytes_part(Message("cover art"), picture, PartKind.ATTACHMENT), *cover_description(description)]


def cover_description(text: str) -> list[Part]:
    return [] if _ANY_COVER.fullmatch(text) else tag_parts("cover_description", text)


def in_any_encoding(data: bytes) -> str:
    """Text whose format names no encoding, or one that programs do not keep to."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")
