"""The media that the program knows, and which of them a file or a fingerprint belongs to. Internal."""

import os
import stat
from pathlib import Path
from typing import Any

from provena_desktop.kinds.medium import METHODS_EACH, Medium
from provena_desktop.kinds.video.medium import VideoMedium
from provena_desktop.model.content import Packed

MEDIA: tuple[Medium[Any], ...] = (VideoMedium(),)

METHODS = frozenset(medium.method for medium in MEDIA)
"""Each medium's current `method`. A fingerprint taken by any other is out of date."""

_BY_EXTENSION = {extension: medium for medium in MEDIA for extension in medium.extensions}
_BY_METHODS = {medium.method // METHODS_EACH: medium for medium in MEDIA}
# Bytes read from the start of a file to recognise its medium. With fewer, a signature can be missed.
_HEAD = 1024


def medium_by_name(name: bytes) -> Medium[Any] | None:
    """The medium with this file name's extension, if any. A name that starts with `._` is macOS's metadata."""
    stem, _, extension = name.rpartition(b".")
    return _BY_EXTENSION.get(extension.lower()) if stem and not name.startswith(b"._") else None


def medium_by_signature(path: bytes) -> Medium[Any] | None:
    """The medium that recognises a file's first bytes, or None if none does or the file cannot be read."""
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # noqa: PTH116 (opening a pipe would wait for ever)
            return None
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            head = file.read(_HEAD)
    except OSError:
        return None
    return next((medium for medium in MEDIA if medium.recognises(head)), None)


def medium_for(path: Path) -> Medium[Any]:
    """The medium to read a file with. If none claims it, the first one tries, and says what is wrong."""
    return medium_by_name(os.fsencode(path.name)) or medium_by_signature(bytes(path)) or MEDIA[0]


def medium_of(packed: Packed) -> Medium[Any]:
    """The medium that took a fingerprint. An imported one, whose method is 0, belongs to the first."""
    return _BY_METHODS[packed.method // METHODS_EACH]
