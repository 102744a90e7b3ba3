"""AppleDouble files, `._NAME`, in which macOS keeps a file's attributes on a drive that has no place for them."""

import struct

FINDER_INFO, RESOURCE_FORK = "com.apple.FinderInfo", "com.apple.ResourceFork"
_SIGNATURE = b"\x00\x05\x16\x07\x00\x02\x00\x00"
_FORK, _INFO = 2, 9
_INFO_BYTES = 32
_BLANK_FORK = b"This resource fork intentionally left blank"
_BLANK_FORK_BYTES = 286


def attributes_in(data: bytes) -> dict[str, bytes]:
    """By name, without those that are blank. Raises `ValueError` for a file that holds anything else."""
    if not data.startswith(_SIGNATURE):
        raise ValueError("not AppleDouble")
    found: dict[str, bytes] = {}
    try:
        (count,) = struct.unpack_from(">H", data, 24)
        entries = [struct.unpack_from(">III", data, 26 + 12 * number) for number in range(count)]
        end = max(26 + 12 * count, *(start + length for _, start, length in entries), 0)
        if end > len(data) or any(data[end:]) or len({kind for kind, *_ in entries}) < count:
            raise ValueError("cut short, or with more than its entries")
        for kind, start, length in entries:
            if kind not in (_FORK, _INFO) and length:
                raise ValueError("an unknown entry")
            if not any(part := data[start : start + length]):
                continue
            if kind == _INFO:
                found |= _of_finder(part, data)
            elif length != _BLANK_FORK_BYTES or _BLANK_FORK not in part:
                found[RESOURCE_FORK] = part
    except struct.error as error:
        raise ValueError("cut short") from error
    return found


def _of_finder(info: bytes, data: bytes) -> dict[str, bytes]:
    """Finder's 32 bytes hold a colour and a type. The extended attributes follow them."""
    found = {FINDER_INFO: info[:_INFO_BYTES]} if any(info[:_INFO_BYTES]) else {}
    if not any(info[_INFO_BYTES:]):
        return found
    if info[34:38] != b"ATTR":
        raise ValueError("unknown bytes after Finder's")
    (count,), place, left = struct.unpack_from(">H", info, 68), 70, len(data)
    for _ in range(count):
        start, size, _, length = struct.unpack_from(">IIHB", info, place)
        if (left := left - size) < 0:
            raise ValueError("more attributes than bytes")
        found[info[place + 11 : place + 11 + length].rstrip(b"\0").decode(errors="replace")] = data[
            start : start + size
        ]
        place += (11 + length + 3) & ~3
    return found
