"""What the chunks of an AVI file hold besides what FFmpeg shows."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import TRAILER, RawFile, unknown_name
from provena_desktop.model.parts import Part

_LISTS = ("AVI ", "AVIX", "hdrl", "strl", "odml")
# The packets, their indexes and layout, and the tags that FFmpeg shows in full.
_KNOWN = ("movi", "idx1", "indx", "avih", "strh", "strf", "strn", "vprp", "dmlh", "INFO", "IDIT")
_UNUSED_LAYOUT = (b"odmldmlh", b"\4\0\0\0\0\0\0\0")  # room that a muxer kept for the indexes of a long file
_DEEPEST = 4


def riff_parts(raw: RawFile, start: int, end: int, depth: int = 0) -> Iterator[Part]:
    while start < end:
        head = raw.read(start, start + 12)
        code, body = head[:4].decode("latin-1"), start + 8
        stop = body + int.from_bytes(head[4:8], "little")
        is_list = code in ("RIFF", "LIST")
        if is_list:
            code, body = head[8:].decode("latin-1"), body + 4
        if (stop > end and not is_list and code != "idx1") or (depth == 0 and code != ("AVIX" if start else "AVI ")):
            yield from raw.unless_blank(TRAILER, start, end)
            return
        stop = min(stop, end)
        if code in _LISTS and depth < _DEEPEST:
            yield from riff_parts(raw, body, stop, depth + 1)
        elif code == "_PMX":
            yield from raw.xmp(body, stop)
        elif code in ("JUNK", "JUNQ"):
            if raw.read(body, body + 8) not in _UNUSED_LAYOUT:
                yield from raw.padding(body, stop)
        elif code not in _KNOWN:
            yield from raw.unless_blank(unknown_name(code), body, stop)
        start = stop + (stop - start) % 2
