"""The objects of an ASF (WMV) file that FFmpeg passes over."""

from collections.abc import Iterator

from provena_desktop.media.parts.raw import Range, RawFile

# Objects go by the first field of their GUID, as Microsoft's specification prints it.
_NESTED = {0x75B22630: 30, 0x5FBF03B5: 46}  # the header and its extension, with the bytes before their objects
_DESCRIPTORS, _METADATA, _PADDING = 0xD2D0A440, (0xC5F8CBEA, 0x44231C94), 0x1806D474
# The packets, their indexes and layout, and the description and markers, which FFmpeg shows in full.
_LAYOUT = (
    "75B22636 33000890 D6E229D3 FEB103F8 8CABDCA1 B7DC0791 86D15240 7BF875CE 14E6A5CB 7C4346A9 26F18B5D D6E229DF "
    "6B203BAD D6E229DC D1465A40 D4FED15B A69609E6 A08649CF D9AADE20 75B22635 75B22633 F487CD01"
)
_KNOWN = {int(code, 16) for code in _LAYOUT.split()}
_STREAM, _VIDEO = 0xB7DC0791, 0xBC19EFC0
_HEAD, _TEXT, _BYTES, _GUID = 24, 0, 1, 6
_SHOWN_BYTES = ("WM/Picture", "ID3", "ASFLeakyBucketPairs")  # the last tells only how to buffer
_DEEPEST = 2


def asf_extras(raw: RawFile) -> Iterator[Range]:
    for code, start, end in _objects(raw, 0, raw.size):
        if code == _DESCRIPTORS or code in _METADATA:
            # FFmpeg shows only the tags that are text or numbers.
            for name, form, value in _tags(raw, start + _HEAD, end, code == _DESCRIPTORS):
                if form in (_BYTES, _GUID) and name not in _SHOWN_BYTES and not name.startswith("WM/MediaClass"):
                    yield value
        elif code not in _KNOWN:
            yield start + _HEAD * (code == _PADDING), end


def asf_texts(raw: RawFile) -> Iterator[tuple[str, str]]:
    """The names and words of its tags. Of those that share a name, FFmpeg shows only the last."""
    for code, start, end in _objects(raw, 0, raw.size):
        if code == _DESCRIPTORS or code in _METADATA:
            for name, form, value in _tags(raw, start + _HEAD, end, code == _DESCRIPTORS):
                if form == _TEXT:
                    yield name, raw.read(*value).decode("utf-16-le", "replace")


def has_asf_pictures(raw: RawFile) -> bool:
    streams = (start for code, start, _ in _objects(raw, 0, raw.size) if code == _STREAM)
    return any(_number(raw, start + _HEAD, 4) == _VIDEO for start in streams)


def _objects(raw: RawFile, start: int, end: int, depth: int = 0) -> Iterator[tuple[int, int, int]]:
    """The code, start and end of each that holds no others. Bytes that are no object have the code 0."""
    while start < end:
        code, size = _number(raw, start, 4), _number(raw, start + 16, 8)
        if code == 0x75B22636 and not _HEAD + 26 < size <= end - start:  # packets that were streamed, or cut off
            return
        if not _HEAD <= size <= end - start:
            yield 0, start, end
            return
        if code in _NESTED and depth < _DEEPEST:
            yield from _objects(raw, start + _NESTED[code], start + size, depth + 1)
        else:
            yield code, start, start + size
        start += size


def _tags(raw: RawFile, start: int, end: int, is_descriptors: bool) -> Iterator[tuple[str, int, Range]]:
    """The name and form of each, and where its value lies. A broken list ends as one tag of bytes."""
    at = start + 2
    for _ in range(_number(raw, start, 2)):
        if is_descriptors:
            name_at, name_size = at + 2, _number(raw, at, 2)
            form, size = _number(raw, name_at + name_size, 2), _number(raw, name_at + name_size + 2, 2)
            value = name_at + name_size + 4
        else:
            name_at, name_size = at + 12, _number(raw, at + 4, 2)
            form, size, value = _number(raw, at + 6, 2), _number(raw, at + 8, 4), name_at + name_size
        if (at := value + size) > end:
            yield "", _BYTES, (start, end)
            return
        yield raw.read(name_at, name_at + name_size).decode("utf-16-le", "replace").rstrip("\0"), form, (value, at)


def _number(raw: RawFile, start: int, size: int) -> int:
    return int.from_bytes(raw.read(start, start + size), "little")
