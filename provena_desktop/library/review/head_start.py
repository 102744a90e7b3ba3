"""Decoding a clip while the program is still loading. Little is imported here, so that the worker starts at once."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Task, Workers, count_cores
from provena_desktop.model.errors import Refusal

if TYPE_CHECKING:
    from provena_desktop.model.content import Reading
    from provena_desktop.model.settings import Settings


class HeadStart:
    """A worker that reads a clip with the default settings, before it is known whether that will be needed."""

    def __init__(self, clip: Path | str) -> None:
        self._path = Path(os.path.realpath(os.path.expanduser(clip)))  # noqa: PTH111 (pathlib raises on odd users)
        self._workers, self._has_begun = Workers(1, Job()), False
        self._outcomes: list[Reading | Refusal] = []

    def __enter__(self) -> Self:
        if os.path.isfile(self._path):  # noqa: PTH113 (pathlib raises where it may not look)
            self._workers.submit(Task(partial(_read, self._path), self._outcomes.append, self._outcomes.append))
            self._has_begun = True
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._has_begun = False
        self._workers.__exit__()

    def serves(self, path: Path, settings: "Settings") -> bool:
        """Whether it gives what reading this file with these settings would."""
        usual = type(settings)()
        is_usual = (settings.rate, settings.hardware_decoding) == (usual.rate, usual.hardware_decoding)
        return self._has_begun and path == self._path and is_usual

    def reading(self) -> "Reading":
        """Waits for the clip's reading, or raises `Unreadable`."""
        while not self._outcomes:
            self._workers.collect()
        if isinstance(outcome := self._outcomes[0], Refusal):
            raise outcome
        return outcome


def _read(path: Path) -> "Reading":
    from provena_desktop.kinds.steps import fingerprint_file
    from provena_desktop.model.settings import Settings

    return fingerprint_file(path, Settings(), count_cores())
