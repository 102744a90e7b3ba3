"""Finding what symlinks lead to, since the library lists a file only under its real path."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path


def link_targets(tops: Iterable[Path], check: Callable[[], None] = lambda: None) -> dict[Path, Path]:
    """Each file or folder that a symlink under these folders leads to, with one such link."""
    found: dict[Path, Path] = {}
    waiting, seen = list(map(str, tops)), set[str]()
    while waiting:
        check()
        if (folder := waiting.pop()) in seen:
            continue
        seen.add(folder)
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_symlink():
                    found[Path(os.path.realpath(entry))] = Path(entry)
                elif entry.is_dir():
                    waiting.append(entry.path)
    return found
