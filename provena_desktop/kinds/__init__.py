"""The media that the program knows, and which of them a file or a fingerprint belongs to. Internal."""

import os
import stat
from pathlib import Path
from typing import Any

from provena_desktop.kinds.medium import METHODS_EACH, Medium
from provena_desktop.kinds.video.medium import VideoMedium
from provena_desktop.kinds.video.signatures import SHARED_EXTENSIONS, shows_other_format
from provena_desktop.model.content import Packed

MEDIA: tuple[Medium[Any], ...] = (VideoMedium(),)

METHODS = frozenset(medium.method for medium in MEDIA)
"""Each medium's current `method`. A fingerprint taken by any other is out of date."""

_BY_EXTENSION = {extension: medium for medium in MEDIA for extension in medium.extensions}
_BY_METHODS = {medium.method // METHODS_EACH: medium for medium in MEDIA}
# Bytes read from the start of a file to recognise its medium. With fewer, a signature can be missed.
_HEAD = 1024
# Bytes read to tell that a file is something else. With fewer, a recording that starts with a text header is missed.
_LONG_HEAD = 4096


def medium_by_name(name: bytes) -> Medium[Any] | None:
    """The medium with this file name's extension, if any. A name that starts with `._` is macOS's metadata."""
    stem, _, extension = name.rpartition(b".")
    return _BY_EXTENSION.get(extension.lower()) if stem and not name.startswith(b"._") else None


def medium_by_signature(path: bytes) -> Medium[Any] | None:
    """The medium that recognises a file's first bytes, or None if none does or the file cannot be read."""
    head = _head_of(path, _HEAD)
    return next((medium for medium in MEDIA if medium.recognises(head)), None)


def has_shared_extension(name: bytes) -> bool:
    """Whether files that are not media have this name's extension too, as TypeScript has `.ts`."""
    return name.rpartition(b".")[2].lower() in SHARED_EXTENSIONS


def is_evidently_not_media(path: bytes) -> bool:
    """Whether a file's first bytes show that it is something else. Those of a damaged or unreadable one do not."""
    return shows_other_format(_head_of(path, _LONG_HEAD))


def _head_of(path: bytes, length: int) -> bytes:
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # noqa: PTH116 (opening a pipe would wait for ever)
            return b""
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read(length)
    except OSError:
        return b""


def medium_for(path: Path) -> Medium[Any]:
    """The medium to read a file with. If none claims it, the first one tries, and says what is wrong."""
    return medium_by_name(os.fsencode(path.name)) or medium_by_signature(bytes(path)) or MEDIA[0]


def medium_named(path: str) -> Medium[Any]:
    """As `medium_for`, without a look at the disk."""
    return medium_by_name(os.fsencode(path)) or MEDIA[0]


def medium_of(packed: Packed) -> Medium[Any]:
    """The medium that took a fingerprint. An imported one, whose method is 0, belongs to the first."""
    return _BY_METHODS[packed.method // METHODS_EACH]
