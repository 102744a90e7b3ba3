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
"""Of the fingerprints that are up to date."""

_BY_EXTENSION = {extension: medium for medium in MEDIA for extension in medium.extensions}
_BY_METHODS = {medium.method // METHODS_EACH: medium for medium in MEDIA}
_HEAD = 1024  # bytes, in which every signature lies


def medium_by_name(name: bytes) -> Medium[Any] | None:
    """By its extension. A name that starts with `._` is macOS's note on another file."""
    stem, _, extension = name.rpartition(b".")
    return _BY_EXTENSION.get(extension.lower()) if stem and not name.startswith(b"._") else None


def medium_by_content(path: bytes) -> Medium[Any] | None:
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # noqa: PTH116 (opening a pipe would wait for ever)
            return None
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            head = file.read(_HEAD)
    except OSError:
        return None
    return next((medium for medium in MEDIA if medium.recognises(head)), None)


def medium_for(path: Path) -> Medium[Any]:
    """The one to read a file with. If none claims it, the first one tries, and says what is wrong."""
    return medium_by_name(os.fsencode(path.name)) or medium_by_content(bytes(path)) or MEDIA[0]


def medium_of(packed: Packed) -> Medium[Any]:
    """The one that took a fingerprint."""
    return _BY_METHODS[packed.method // METHODS_EACH]
