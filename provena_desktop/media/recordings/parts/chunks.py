"""The chunks of WAV, Wave64, AIFF and CAF files."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from provena_desktop.media.parts.boxes import Box
from provena_desktop.media.parts.raw import SMALL, TRAILER, RawFile, unknown_name
from provena_desktop.media.recordings.parts.id3 import id3_parts
from provena_desktop.media.recordings.parts.names import CUE_POINTS, LOOPS, in_any_encoding
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.rules.tag_parts import tag_parts


class _Layout(NamedTuple):
    """How a format frames its chunks, in bytes."""

    first: int
    code: int
    size: int
    order: Literal["little", "big"]
    alignment: int
    counts_head: bool = False


_RIFF = _Layout(12, 4, 4, "little", 2)
_LAYOUTS = {"wav": _RIFF, "w64": _Layout(40, 16, 8, "little", 8, counts_head=True)}
_LAYOUTS |= {"aiff": _Layout(12, 4, 4, "big", 2), "caf": _Layout(8, 4, 8, "big", 1)}
CHUNKED = frozenset(_LAYOUTS)
"""FFmpeg's names for these formats."""

_SOUND = "data", "SSND"
# How to decode the sound, and the heights of its peaks, which are worked out from it.
_LAYOUT = {"fmt ", "fact", "ds64", "COMM", "FVER", "CHAN", "desc", "chan", "kuki", "pakt", "PEAK", "peak", "levl"}
_PADDING = {"JUNK", "junk", "PAD ", "FLLR", "free"}
_TEXTS = {"NAME": "title", "AUTH": "artist", "ANNO": "comment", "(c) ": "copyright"}
_BROADCAST = Message("broadcast data (bext)")
_NAMED = {"bext": _BROADCAST, "iXML": Message("recorder's notes (iXML)"), "cart": Message("radio data (cart)")}
_NAMED |= dict.fromkeys(("cue ", "adtl", "plst", "MARK", "mark", "regn"), CUE_POINTS)
_NAMED |= dict.fromkeys(("smpl", "inst", "INST", "acid", "basc"), LOOPS)
# The fields of `bext` that are text, under the keys that they get when FFmpeg copies them into tags.
_BROADCAST_TEXTS = {"comment": (0, 256), "encoded_by": (256, 288), "originator_reference": (288, 320)}
_BROADCAST_TEXTS |= {"date": (320, 330), "creation_time": (330, 338), "coding_history": (602, SMALL)}
_AMBISONIC = bytes.fromhex("2107d3118644c8c1ca000000")


def chunk_parts(raw: RawFile, form: str, start: int, end: int) -> Iterator[Part]:
    layout, has_sound = _LAYOUTS[form], False
    for chunk in _chunks(raw, layout, start + layout.first, end):
        if chunk.code in _SOUND and not has_sound:
            has_sound = True
        elif chunk.code != "LIST":
            yield from _parts(raw, chunk)
        elif (code := raw.read(chunk.start, chunk.start + 4).decode("latin-1")) == "INFO":
            for each in _chunks(raw, _RIFF, chunk.start + 4, chunk.end):
                yield from _text_parts(raw, each, "source" if each.code == "ISRC" else each.code)
        else:
            yield from _parts(raw, Box(code, min(chunk.start + 4, chunk.end), chunk.end))


def _chunks(raw: RawFile, layout: _Layout, start: int, end: int) -> Iterator[Box]:
    """The chunks in a range, then whatever is left of it."""
    long_size = 0  # of the sound, in a file of more than 4 GiB
    while start < end:
        raw.on_progress()
        body = start + layout.code + layout.size
        head = raw.read(start, body)
        code, size = head[:4].decode("latin-1"), int.from_bytes(head[layout.code :], layout.order)
        size -= len(head) * layout.counts_head
        if code == "ds64":
            long_size = int.from_bytes(raw.read(body + 8, body + 16), "little")
        elif code in _SOUND:  # it may be cut off, or still being written
            size = min(long_size or size, end - body)
        if not (code.isascii() and code.isprintable()) or not 0 <= size <= end - body:
            yield Box("", start, end)
            return
        yield Box(code, body, body + size)
        start = body + size
        # Some programs leave out the byte that evens a chunk.
        start += -size % layout.alignment if raw.read(start, start + 1) < b" " else 0


def _parts(raw: RawFile, chunk: Box) -> Iterator[Part]:
    code, start, end = chunk
    if code.lower() == "id3 ":
        yield from id3_parts(raw, start, end)
    elif code == "_PMX":
        yield from raw.xmp(start, end)
    elif code in _PADDING:
        yield from raw.padding(start, end)
    elif code in _TEXTS:
        yield from _text_parts(raw, chunk, _TEXTS[code])
    elif code == "info" and end - start <= SMALL:
        texts = [in_any_encoding(each) for each in raw.read(start + 4, end).split(b"\0")]
        yield from (part for pair in zip(texts[::2], texts[1::2], strict=False) for part in tag_parts(*pair))
    elif code == "fmt " and raw.read(start + 28, min(start + 40, end)) == _AMBISONIC:
        yield raw.unknown(Message("spatial sound"), (start + 28, start + 40), kind=PartKind.TAG)
    elif code in _LAYOUT or raw.is_blank(start, end):
        return
    elif code in _NAMED:
        yield raw.unknown(_NAMED[code], (start, end), kind=PartKind.DATA)
        yield from _broadcast_tags(raw.read(start, min(end, start + SMALL))) if code == "bext" else ()
    else:
        yield raw.unknown(unknown_name(code) if code else TRAILER, (start, end))


def _text_parts(raw: RawFile, chunk: Box, key: str) -> list[Part]:
    if not chunk.code or chunk.end - chunk.start > SMALL:
        return raw.unless_blank(unknown_name(chunk.code or "INFO"), chunk.start, chunk.end)
    return tag_parts(key, in_any_encoding(raw.read(chunk.start, chunk.end)))


def _broadcast_tags(data: bytes) -> Iterator[Part]:
    texts = {key: in_any_encoding(data[slice(*place)].partition(b"\0")[0]) for key, place in _BROADCAST_TEXTS.items()}
    texts["time_reference"] = str(int.from_bytes(data[338:346], "little"))
    if texts["date"] and texts["creation_time"]:
        texts["date_recorded"] = f"{texts['date']}T{texts['creation_time'].replace('-', ':')}"
    return (part for key, text in texts.items() for part in tag_parts(key, text))
