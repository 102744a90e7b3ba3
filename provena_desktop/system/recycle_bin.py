"""Windows' Recycle Bin, which deletes for good what it does not take, and pushes out old files for new ones."""

import os
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic

from provena_desktop.system import extended, windows
from provena_desktop.system.names import is_plain

FOLDER = "$Recycle.Bin"
_POLICIES = r"Software\Microsoft\Windows\CurrentVersion\Policies\Explorer"
_VOLUMES = r"Software\Microsoft\Windows\CurrentVersion\Explorer\BitBucket\Volume"
# The share of a bin that is filled, and the bytes that each file counts for besides its own. Windows counts whole
# clusters. More of the first, or less of the second, leaves less to spare.
_MOST_FILLED, _BYTES_EACH = 0.9, 2 << 20
# Multiple of the time that it took to measure a bin for which the figure serves. More misses what others put there.
_FRESH_PER_LOOK = 20

_filled: dict[str, tuple[int, float]] = {}
"""By volume: the bytes in its bin, and until when that is believed."""


def reserve(path: Path) -> bool:
    """Whether a file is sure to be recycled, and to push out no other. If so, it is counted as lying in the bin."""
    try:
        root = windows.volume_root(str(path))
        if not (is_plain(str(path)) and windows.is_fixed(root)):
            return False
        size = path.stat().st_size + sum(map(len, extended.read_all(path).values())) + _BYTES_EACH
        if size > (room := _capacity(root) * _MOST_FILLED):
            return False
        held, fresh_until = _filled.get(root, (0, 0.0))
        if (began := monotonic()) >= fresh_until:
            held = windows.recycled_bytes(root)
            fresh_until = monotonic() + _FRESH_PER_LOOK * (monotonic() - began)
    except OSError:
        return False
    fits = held + size <= room
    _filled[root] = held + size * fits, fresh_until
    return fits


def _capacity(root: str) -> int:
    """In bytes. Nothing for a bin that is turned off, or whose size is not on record."""
    for of_machine in False, True:
        is_off = windows.setting(_POLICIES, "NoRecycleFiles", of_machine)
        # A size by policy is a share of the user's quota, which is not told.
        if is_off or windows.setting(_POLICIES, "RecycleBinSize", of_machine) is not None:
            return 0
    volume = rf"{_VOLUMES}\{windows.volume_id(root)}"
    return 0 if windows.setting(volume, "NukeOnDelete") else (windows.setting(volume, "MaxCapacity") or 0) << 20


def record_of(place: Path) -> Path | None:
    """The file that says where a recycled one came from. None for a file that lies in no Recycle Bin."""
    is_recycled = place.name.startswith("$R") and place.parent.parent.name.lower() == FOLDER.lower()
    return place.with_name(f"$I{place.name[2:]}") if is_recycled else None


def places_of(source: Path) -> Iterator[tuple[int, Path]]:
    """When each file that came from `source` was recycled, and where it was put."""
    for record in (each for top in source.parents for each in (top / FOLDER).glob("*/$I*")):
        with suppress(OSError, struct.error):
            version, _, time = struct.unpack_from("<3q", data := record.read_bytes())
            origin = data[24 if version == 1 else 28 :].decode("utf-16-le", "replace").partition("\0")[0]
            if os.path.normcase(origin) == os.path.normcase(source):
                yield time, record.with_name(f"$R{record.name[2:]}")
