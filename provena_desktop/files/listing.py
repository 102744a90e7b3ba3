"""What a folder holds, by name."""

import os
import unicodedata
from pathlib import Path
from typing import NamedTuple


def folded(name: str) -> str:
    """A name as it is compared: in lower case, and with its accents in one form."""
    return unicodedata.normalize("NFC", name).lower()


class Listing(NamedTuple):
    """One folder's entries."""

    files: tuple[str, ...]
    """In order. Links to files, broken links and pipes are among them."""
    folders: tuple[str, ...]
    is_known: bool = True
    """False for a folder that is there and cannot be listed."""


def list_folder(folder: Path) -> Listing:
    """Lists a folder. One that no longer exists holds nothing."""
    files: list[str] = []
    folders: list[str] = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112 (links may loop)
                (folders if is_folder else files).append(entry.name)
    except FileNotFoundError:
        return Listing((), ())
    except OSError:
        return Listing((), (), is_known=False)
    return Listing(tuple(sorted(files)), tuple(sorted(folders)))
