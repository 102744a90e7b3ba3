"""What lies outside the streams in Ogg and MPEG-PS, which are both a plain run of short pieces."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import SMALL, Range, RawFile

_PAGE, _PAGE_HEAD, _FIRST_PAGE = b"OggS\0", 27, 2
_OGG_STREAMS = tuple(b"\x80theora \1vorbis OpusHead \x7fFLAC Speex OVP80 fishead BBCD \1video \1audio \1text".split())
_NO_TIME = bytes(8), b"\xff" * 8  # of a page of headers, and of one in which no packet ends
# Bytes of an Ogg file's headers that are read, cover art included. Higher values let one file take more memory.
_MOST_HEADER_BYTES = 64 << 20
_START_CODE, _END, _PACK, _PADDING, _PRIVATE = b"\0\0\1", 0xB9, 0xBA, 0xBE, 0xBF
# The system header, the stream map, and the streams that FFmpeg reads.
_KNOWN = {0xBB, 0xBC, 0xBD, 0xFD, *range(0xC0, 0xF0)}
_NAVIGATION = (b"\x03\xd4\0", b"\x03\xfa\1")  # the length and number of the two tables that a DVD seeks by


def ogg_extras(raw: RawFile) -> Iterator[Range]:
    at, has_begun = 0, False
    while at < raw.size:
        raw.on_progress()
        head = raw.read(at, at + _PAGE_HEAD + 255)
        if not head.startswith(_PAGE) or len(head) < _PAGE_HEAD:
            start, at = at, _next(raw, at + 1, _PAGE)
            yield start, at
            continue
        count = head[_PAGE_HEAD - 1]
        body = at + _PAGE_HEAD + count
        if not head[5] & _FIRST_PAGE:
            has_begun = True
        elif has_begun or not raw.read(body, body + 8).startswith(_OGG_STREAMS):  # a chained file, or unknown
            yield at, raw.size
            return
        at = body + sum(head[_PAGE_HEAD:][:count])


def ogg_headers(raw: RawFile) -> list[list[bytes]]:
    """For each stream, the packets before any sound or picture. It stops at the first bytes that are no page."""
    streams: dict[bytes, list[bytearray]] = {}
    at = 0
    while at < _MOST_HEADER_BYTES and (head := raw.read(at, at + _PAGE_HEAD + 255)).startswith(_PAGE):
        if len(head) < _PAGE_HEAD or head[6:14] not in _NO_TIME:
            break
        sizes, packets = head[_PAGE_HEAD:][: head[_PAGE_HEAD - 1]], streams.setdefault(head[14:18], [bytearray()])
        at += _PAGE_HEAD + len(sizes)
        for size in sizes:
            packets[-1] += raw.read(at, at := at + size)
            if size < 255:
                packets.append(bytearray())
    return [[bytes(packet) for packet in packets if packet] for packets in streams.values()]


def programme_extras(raw: RawFile) -> Iterator[Range]:
    at = 0
    while at < raw.size:
        head = raw.read(at, at + 14).ljust(14, b"\0")
        start, code = at, head[3]
        if not head.startswith(_START_CODE) or code < _END:
            at = _next(raw, at + 1, _START_CODE + bytes([_PACK]))
            yield start, at
        elif code == _END:
            at += 4
        elif code == _PACK:
            raw.on_progress()
            at += 14 + (head[13] & 7) if head[4] >> 6 == 1 else 12
        else:
            at = min(raw.size, at + 6 + int.from_bytes(head[4:6]))
            if code == _PADDING:
                yield start + 6 + (head[6] == 0x0F), at  # which MPEG-1 may start with a mark for "no time"
            elif code not in _KNOWN and not (code == _PRIVATE and head[4:7] in _NAVIGATION):
                yield start + 6, at


def _next(raw: RawFile, start: int, sign: bytes) -> int:
    for at in range(start, raw.size, SMALL):
        raw.on_progress()
        if (found := raw.read(at, at + SMALL + len(sign)).find(sign)) >= 0:
            return at + found
    return raw.size
