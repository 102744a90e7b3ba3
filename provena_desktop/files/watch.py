"""Hearing from the system that something in a folder has changed. What changed is for a walk to find out."""

import logging
import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from provena_desktop.files.identity import stamp_from
from provena_desktop.kinds import EVERY_MEDIUM, may_be_among

# Not openings and closings, which our own reading causes.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirAttribEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]

_log = logging.getLogger(__name__)


class FolderWatch(events.FileSystemEventHandler):
    """Calls `on_change` when the system reports a change to a media file or a folder in the watched folders."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change, self._observer = on_change, Observer()
        self._watches: dict[tuple[Path, str], ObservedWatch | None] = {}
        self._media: Collection[str] = EVERY_MEDIUM

    def __enter__(self) -> Self:
        self._observer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()
        self._observer.join()

    def follow(self, folders: Iterable[Path], media: Collection[str] = EVERY_MEDIUM) -> None:
        """Watches these folders and no others. One that was replaced, or mounted anew, is watched afresh."""
        self._media = media
        wanted = {(folder, identity) for folder in folders if (identity := _identity(folder)) is not None}
        alive = {emitter.watch for emitter in self._observer.emitters if emitter.is_alive()}
        for key, watch in list(self._watches.items()):
            if key not in wanted or (watch and watch not in alive):
                del self._watches[key]
                if watch:
                    self._observer.unschedule(watch)
        for key in wanted - self._watches.keys():
            self._watches[key] = self._watch(key[0])

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        names = (os.fsencode(Path(os.fsdecode(path)).name) for path in (event.src_path, event.dest_path))
        if event.is_directory or any(may_be_among(name, self._media) for name in names):
            self._on_change()

    def _watch(self, folder: Path) -> ObservedWatch | None:
        try:
            return self._observer.schedule(self, folder, recursive=True, event_filter=_CHANGES)
        except OSError as error:
            _log.warning("%r cannot be watched (%s), so only rescans will find its changes.", str(folder), error)
            return None


def _identity(folder: Path) -> str | None:
    try:
        return stamp_from(folder.stat())[2]
    except OSError:
        return None
