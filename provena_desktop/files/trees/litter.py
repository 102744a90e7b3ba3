"""What operating systems leave in folders for their own use. A folder loses nothing with it."""

import os
import struct

from provena_desktop.files.identity import open_file
from provena_desktop.kinds import medium_by_signature
from provena_desktop.model.errors import Unreadable

_NAMES = frozenset(
    {".ds_store", "._.ds_store", "thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini"}
    | {"indexervolumeguid", "wpsettings.dat"}  # Windows writes these to every card that it meets
)
_INDEXES = f"{os.sep}.fseventsd{os.sep}", f"{os.sep}.Spotlight-V100{os.sep}"
# Bytes above which a file is taken for somebody's own, whatever its name. So is a video or a photo.
_LARGEST = 32 << 20

_APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00"
_LARGEST_BLANK = 4096
_RESOURCE_FORK, _FINDER_INFO = 2, 9
_BLANK_FORK = b"This resource fork intentionally left blank"
_BLANK_FORK_BYTES = 286
_BOOKKEEPING = frozenset(
    {b"com.apple.quarantine", b"com.apple.provenance", b"com.apple.macl", b"com.apple.lastuseddate#PS"}
)


def is_litter(path: str, size: int) -> bool:
    """Whether a plain file is litter. An AppleDouble file, `._NAME`, is read: it may hold tags or a resource fork."""
    name = path.rpartition(os.sep)[2]
    if name.lower() in _NAMES or _INDEXES[0] in path or _INDEXES[1] in path:
        return size <= _LARGEST and not medium_by_signature(os.fsencode(path))
    if not name.startswith("._") or size > _LARGEST_BLANK:
        return False
    try:
        with open_file(os.fsencode(path))[0] as file:
            return _holds_nothing(file.read(_LARGEST_BLANK))
    except (OSError, Unreadable, struct.error):
        return not size


def _holds_nothing(data: bytes) -> bool:
    if not data.startswith(_APPLE_DOUBLE):
        return False
    (count,) = struct.unpack_from(">H", data, 24)
    end = 26 + 12 * count
    for number in range(count):
        kind, start, length = struct.unpack_from(">III", data, 26 + 12 * number)
        part, end = data[start : start + length], max(end, start + length)
        is_blank_fork = kind == _RESOURCE_FORK and length == _BLANK_FORK_BYTES and _BLANK_FORK in part
        if any(part) and not is_blank_fork and not (kind == _FINDER_INFO and _is_bookkeeping(part)):
            return False
    return end <= len(data) and not any(data[end:])


def _is_bookkeeping(info: bytes) -> bool:
    """Finder's 32 bytes hold a colour label and a type. The extended attributes follow them."""
    if any(info[:32]) or info[34:38] != b"ATTR":
        return False
    (count,), place = struct.unpack_from(">H", info, 68), 70
    for _ in range(count):
        (length,) = struct.unpack_from("B", info, place + 10)
        if info[place + 11 : place + 11 + length].rstrip(b"\0") not in _BOOKKEEPING:
            return False
        place += (11 + length + 3) & ~3
    return True
