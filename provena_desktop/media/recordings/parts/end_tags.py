"""The tags that may follow a bare stream of sound: APE, and ID3v1."""

import struct
from collections.abc import Iterator, Sequence

from provena_desktop.media.parts.raw import RawFile, unknown_name
from provena_desktop.media.recordings.parts.genres import genre_names
from provena_desktop.media.recordings.parts.id3 import LONGEST_TAG
from provena_desktop.media.recordings.parts.names import DAMAGED_TAG, cover_parts, in_any_encoding, renamed
from provena_desktop.model.parts import Part
from provena_desktop.model.rules.tag_parts import bytes_part, tag_parts

_ID3V1, _APE_FOOTER, _APE = 128, 32, b"APETAGEX"
_NO_GENRE = 255
_FULL_FIELD = 27  # bytes from which a field may have been cut short


def end_tags(raw: RawFile, start: int, others: Sequence[Part]) -> tuple[list[Part], int]:
    """Their parts, and where they begin, which is no earlier than `start`. `others` are the file's other tags."""
    end, old, parts = raw.size, b"", list[Part]()
    if end - start >= _ID3V1 and raw.read(end - _APE_FOOTER, end)[:8] != _APE:
        old = last if (last := raw.read(end - _ID3V1, end)).startswith(b"TAG") else b""
        end -= len(old)
    if end - start >= _APE_FOOTER and (footer := raw.read(end - _APE_FOOTER, end)).startswith(_APE):
        size = int.from_bytes(footer[12:16], "little")
        if _APE_FOOTER <= size <= min(end - start, LONGEST_TAG):
            parts += raw.limited(_ape_parts(raw.read(end - size, end - _APE_FOOTER)))
            end -= size
            end -= _APE_FOOTER * (end - start >= _APE_FOOTER and raw.read(end - _APE_FOOTER, end).startswith(_APE))
    return [*parts, *_id3v1_parts(old, [*others, *parts])] if old else parts, end


def _ape_parts(data: bytes) -> Iterator[Part]:
    at = 0
    while (key_end := data.find(b"\0", at + 8)) > at + 8:
        size, flags = struct.unpack_from("<II", data, at)
        if key_end + 1 + size > len(data):
            break
        key, value = data[at + 8 : key_end].decode("latin-1"), data[key_end + 1 : key_end + 1 + size]
        at = key_end + 1 + size
        if not flags & 2:
            yield from (part for each in value.split(b"\0") for part in tag_parts(key, in_any_encoding(each)))
        elif key.lower().startswith("cover art"):
            name, _, picture = value.partition(b"\0")
            yield from cover_parts(picture, in_any_encoding(name))
        else:
            yield bytes_part(unknown_name(key), value)
    if rest := data[at:].strip(b"\0"):
        yield bytes_part(DAMAGED_TAG, rest)


def _id3v1_parts(tag: bytes, others: Sequence[Part]) -> Iterator[Part]:
    """Its fields are short, so one that is only the start of a fuller tag says nothing more."""
    has_track = not tag[125] and bool(tag[126])
    fields = {"title": tag[3:33], "artist": tag[33:63], "album": tag[63:93], "date": tag[93:97]}
    fields["comment"] = tag[97 : 125 if has_track else 127]
    fuller = [each for part in others for each in renamed(part)]
    for key, field in fields.items():
        text = field.rstrip(b"\0 ")
        for part in tag_parts(key, in_any_encoding(text)):
            is_start = any(each.name == part.name and each.content.startswith(part.content) for each in fuller)
            if not (is_start and len(text) >= _FULL_FIELD):
                yield part
    yield from tag_parts("track", str(tag[126]) if has_track else "")
    # Taggers write "Other", or leave the zero of "Blues", for a genre that has no number.
    if tag[127] != _NO_GENRE and not (tag[127] in (0, 12) and others):
        yield from tag_parts("genre", genre_names(str(tag[127]))[0])
