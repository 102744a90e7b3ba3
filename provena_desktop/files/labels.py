"""The tags, comments and ratings that a file manager keeps with a file, outside its bytes."""

import os
import re
from contextlib import suppress
from pathlib import Path

# Dolphin's and other desktops' names, and Finder's as a share stores them. Other attributes are programs' bookkeeping.
_USERS_OWN = re.compile(r"user\..*(tags|comment|rating|keywords|caption)", re.IGNORECASE)
NO_LABELS: frozenset[tuple[str, bytes]] = frozenset()


def read_labels(path: Path | str) -> frozenset[tuple[str, bytes]]:
    """Each extended attribute that holds one, with its value. Python reads these on Linux only."""
    labels = set()
    with suppress(OSError):  # as where a file system has none
        for name in os.listxattr(path) if hasattr(os, "listxattr") else ():
            if _USERS_OWN.match(name) and (value := os.getxattr(path, name)):
                labels.add((name, value))
    return frozenset(labels) if labels else NO_LABELS
