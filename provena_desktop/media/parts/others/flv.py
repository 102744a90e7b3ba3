"""The tags of an FLV file that FFmpeg passes over: cue points, scripts and nested metadata."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import Range, RawFile

_SOUND, _PICTURE, _SCRIPT = 8, 9, 18
_HEADER, _TAG_HEAD, _TAG_TAIL = 9, 11, 4
_METADATA = b"\2\0\x0aonMetaData"
_LAYOUT_SCRIPTS = (b"\2\0\x0conLastSecond", b"\2\0\x11|RtmpSampleAccess")
_INDEXES = (b"keyframes", b"seekpoints", b"trackinfo")
# The types of value in Action Message Format 0, and the bytes in those of a fixed size.
_TEXT, _OBJECT, _TABLE, _LIST = 2, 3, 8, 10
_SIZES = {0: 8, 1: 1, 5: 0, 6: 0, 11: 10}
_END = b"\0\0\x09"


def flv_extras(raw: RawFile) -> Iterator[Range]:
    at = max(_HEADER, int.from_bytes(raw.read(5, _HEADER)))
    yield _HEADER, at
    at += _TAG_TAIL
    has_metadata = False
    while at < raw.size:
        raw.on_progress()
        head = raw.read(at, at + _TAG_HEAD)
        body = at + _TAG_HEAD
        end = body + int.from_bytes(head[1:4])
        if head[0] not in (_SOUND, _PICTURE, _SCRIPT) or any(head[8:]):
            yield at, raw.size
            return
        if head[0] == _SCRIPT and not (data := raw.read(body, end)).startswith(_LAYOUT_SCRIPTS):
            if has_metadata or not _is_shown(data):
                yield body, min(end, raw.size)
            has_metadata |= data.startswith(_METADATA)
        at = end + _TAG_TAIL


def _is_shown(script: bytes) -> bool:
    """Whether a script is metadata with nothing nested in it but an index."""
    try:
        return script.startswith(_METADATA) and not script[_skip(script, len(_METADATA), True) :].strip(_END)
    except (LookupError, ValueError, RecursionError):
        return False


def _skip(data: bytes, at: int, is_top: bool = False) -> int:
    """Where the value that starts at `at` ends."""
    form, at = data[at], at + 1
    if form == _TEXT:
        return at + 2 + int.from_bytes(data[at : at + 2])
    if form == _LIST:
        count, at = int.from_bytes(data[at : at + 4]), at + 4
        for _ in range(count):
            at = _skip(data, at)
        return at
    if form not in (_OBJECT, _TABLE):
        return at + _SIZES[form]
    at += 4 * (form == _TABLE)
    while at < len(data) and not data.startswith(_END, at):
        value = at + 2 + int.from_bytes(data[at : at + 2])
        name, at = data[at + 2 : value], _skip(data, value)
        is_nested = data[value] in (_OBJECT, _TABLE, _LIST) and data[value + 1 : at].strip(_END)
        if is_top and is_nested and name not in _INDEXES:
            raise ValueError("nested metadata")
    return at + len(_END)
