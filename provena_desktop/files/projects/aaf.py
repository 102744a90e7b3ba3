"""Avid's interchange format: a file system in a file, with a folder for each object."""

import logging
import struct
from collections.abc import Iterator
from typing import IO

from provena_desktop.model.errors import Unreadable
from provena_desktop.model.places.projects import Reference

_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
_NETWORK_LOCATOR, _URL = "0d010101-0101-3200-060e-2b3402060101", 0x4001
_MOST_BYTES = 1 << 18  # of a locator's properties


def aaf(file: IO[bytes]) -> Iterator[Reference]:
    """Every locator, wherever it lies: those of Avid's own media, and of the files that they were imported from."""
    from aaf2.cfb import CompoundFileBinary

    _check_header(file)
    # The library logs to the root, which would then start to print everything unless it has a handler.
    logging.getLogger().addHandler(quiet := logging.NullHandler())
    try:
        waiting, seen = [CompoundFileBinary(file, "rb").root], set[int]()
        while waiting:
            if (entry := waiting.pop()).dir_id in seen:
                raise Unreadable("it is cut short, or is not in the format that its name says")
            seen.add(entry.dir_id)
            waiting += (each for each in entry.listdir() if each.isdir())
            if str(entry.class_id) == _NETWORK_LOCATOR:
                yield Reference(_url_in(bytes(entry.get("properties").open().read(_MOST_BYTES))))
    except Exception as error:  # the library meets damage with errors of every type
        raise Unreadable("it is cut short, or is not in the format that its name says") from error
    finally:
        logging.getLogger().removeHandler(quiet)


def _check_header(file: IO[bytes]) -> None:
    """The library would follow a false count of tables for hours."""
    size = file.seek(0, 2)
    file.seek(0)
    signature, shift, *counts = struct.unpack("<8s22xH8xII16xI4xI", file.read(76).ljust(76, b"\0"))
    if signature != _SIGNATURE or shift not in (9, 12) or sum(counts) << shift > size:
        raise Unreadable("it is cut short, or is not in the format that its name says")
    file.seek(0)


def _url_in(properties: bytes) -> str:
    order, encoding = ("<", "utf-16-le") if properties[:1] == b"L" else (">", "utf-16-be")
    start = 4 + 6 * struct.unpack_from(f"{order}H", properties, 2)[0]
    for number, _, size in struct.iter_unpack(f"{order}3H", properties[4:start]):
        if number == _URL:
            return properties[start : start + size].decode(encoding, errors="replace").rstrip("\0")
        start += size
    return ""
