"""What operating systems leave in folders for their own use. A folder loses nothing with it."""

import os

from provena_desktop.files.apple_double import attributes_in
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

_LARGEST_BLANK = 4096
_BOOKKEEPING = frozenset(
    {"com.apple.quarantine", "com.apple.provenance", "com.apple.macl", "com.apple.lastuseddate#PS"}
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
            return attributes_in(file.read(_LARGEST_BLANK)).keys() <= _BOOKKEEPING
    except (OSError, Unreadable, ValueError):
        return not size
