"""The tags, comments and ratings that a file manager keeps with a file, and whatever else lies beside its bytes.

They belong to the file and not to its content, so identical files can differ in them.
"""

import hashlib
import os
import plistlib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from provena_desktop.files.apple_double import FINDER_INFO, attributes_in
from provena_desktop.files.identity import open_file, stamp_of
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.system import extended

Labels = frozenset[tuple[str, bytes]]
NO_LABELS: Labels = frozenset()

# Finder's, Dolphin's and other desktops' names, also as a share stores them. Other attributes are bookkeeping.
_USERS_OWN = re.compile(
    r"(?!(security|system|trusted)\.).*(tags|comment|rating|keywords|caption|title|description|headline|resourcefork)",
    re.IGNORECASE,
)
# An alternate stream can hold anything, so it counts unless it is one of these.
_BOOKKEEPING_STREAM = re.compile(
    r":(zone\.identifier|smartscreen|encryptable|oecustomproperty|ms-properties|afp_afpinfo|com\.(apple|dropbox)\..*"
    r"|user\.drive\..*|\{4c8cc155-6c1e-11d1-8e41-00c04fb9386d\}|\$\{3d0ce612-fdee-43f7-8aca-957bec0ccba0\}\..*)",
    re.IGNORECASE,
)
_COLOUR_AT, _COLOUR_BITS = 9, 0x0E
# Bytes above which a value is known by its checksum, and above which an AppleDouble file is not read.
_LONGEST_VALUE, _LARGEST_DOUBLE = 4096, 32 << 20


def read_labels(path: Path | str) -> Labels:
    """Those in its extended attributes or alternate streams."""
    try:
        return labels_among({name: extended.read(path, name) for name in extended.names_of(path) if _counts(name)})
    except FileNotFoundError:
        return NO_LABELS
    except OSError:
        return _unknown(path)


def labels_in_double(double: Path) -> Labels:
    """Those that a Mac left in `._NAME`."""
    if (stamp := stamp_of(double)) and not stamp.size:
        return NO_LABELS
    try:
        file, size = open_file(double)
        with file:
            return labels_among(attributes_in(file.readall())) if size <= _LARGEST_DOUBLE else _unknown(double)
    except (OSError, Unreadable, ValueError):
        return _unknown(double)


def labels_among(attributes: Mapping[str, bytes]) -> Labels:
    labels = ((name, each) for name, value in attributes.items() if _counts(name) for each in _values(name, value))
    return frozenset(labels) or NO_LABELS


def _unknown(path: Path | str) -> Labels:
    """One that no other file has."""
    return frozenset({(Message("attributes, which cannot be read"), os.fsencode(path))})


def _counts(name: str) -> bool:
    is_unknown_stream = name.startswith(":") and not _BOOKKEEPING_STREAM.fullmatch(name)
    return is_unknown_stream or name == FINDER_INFO or bool(_USERS_OWN.match(name))


def _values(name: str, value: bytes) -> Iterator[bytes]:
    """Each of Finder's tags by itself, since their order means nothing, and removing the last leaves an empty list."""
    if name == FINDER_INFO:
        value = bytes(filter(None, (byte & _COLOUR_BITS for byte in value[_COLOUR_AT : _COLOUR_AT + 1])))
    elif len(value) > _LONGEST_VALUE:
        value = hashlib.sha256(value).digest()
    elif value.startswith(b"bplist00"):
        with suppress(ValueError, RecursionError):
            texts = found if isinstance(found := plistlib.loads(value), list) else [found]
            if all(isinstance(text, str) for text in texts):
                yield from (text.encode(errors="surrogatepass") for text in texts if text)
                return
    if value:
        yield value
