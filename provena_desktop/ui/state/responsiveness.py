"""Keeping Python's own housekeeping from stalling the window."""

import gc
import sys
import threading
import weakref
from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer

_MOST_OBJECTS_TO_SEARCH = 50_000


def keep_responsive(owner: QObject) -> None:
    # Qt takes the GIL anew for each call into Python, and by default each would wait 5 ms behind a busy thread.
    sys.setswitchinterval(0.0002)
    # A collection holds the GIL throughout, and on another thread it could destroy a Qt object there.
    gc.disable()
    gc.freeze()
    timer = QTimer(owner)
    timer.timeout.connect(_collect)
    timer.start(1000)


def free_gradually(owner: object, containers: Iterable[Iterable[object]]) -> None:
    """Freeing a large library in one go holds the GIL for a second, so its parts outlive `owner` and go by turns."""
    parts: list[object] = []
    for held in containers:
        parts += held.values() if isinstance(held, dict) else held

    def free() -> None:
        while parts:
            del parts[-200:]

    weakref.finalize(owner, threading.Thread(target=free, daemon=True).start).atexit = False


def collect_all() -> None:
    """A closed window's cycles are long since frozen, and hold its whole library."""
    gc.unfreeze()
    gc.collect()


def _collect() -> None:
    """Searches only what is new. A flood of objects is a library's contents, which reference counts will free."""
    if gc.get_count()[0] < _MOST_OBJECTS_TO_SEARCH:
        gc.collect(1)
    else:
        gc.freeze()
