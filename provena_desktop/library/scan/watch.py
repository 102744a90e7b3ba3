"""Keeping a library current: a scan whenever something changes, and one on a schedule in case nothing tells of it."""

import logging
import math
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic

from provena_desktop.files.volumes import mount_points
from provena_desktop.files.watch import FolderWatch
from provena_desktop.jobs.job import Job
from provena_desktop.library.library import Library
from provena_desktop.library.scan.growing import GrowingFiles
from provena_desktop.library.scan.scanning import Scanned, scan
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Folder
from provena_desktop.model.settings import Settings

# Seconds between checks for a pause or a cancellation while idle. Fewer responds sooner, and wakes more often.
_TICK = 0.25
# Seconds between checks of the settings, which another process may change, and of which drives are online. Fewer
# notices sooner, and touches the disks more often.
_BETWEEN_LOOKS = 5.0
# Bounds on the seconds of rest after a scan, which is otherwise as long as the scan took. Longer rests gather more
# changes into one scan, and show them later.
_SHORTEST_REST, _LONGEST_REST = 0.3, 3.0
# Seconds before a failed scan is tried again. Fewer recovers sooner, and repeats a lasting error more often.
_REST_AFTER_PROBLEM = 60.0

_log = logging.getLogger(__name__)


def watch(
    library: Library,
    job: Job,
    on_scanned: Callable[[Scanned], object],
    wake: threading.Event | None = None,
    on_problem: Callable[[Refusal], object] = lambda problem: None,
) -> None:
    """Scans until `Cancelled` is raised. Setting `wake` asks for a scan. A scan that fails is tried again later."""
    wake, growing = wake or threading.Event(), GrowingFiles()
    with FolderWatch(wake.set) as listener:
        while True:
            wake.clear()
            began = monotonic()
            try:
                folders, settings, _ = state = _state(library)
                online = [folder for folder in folders if folder.online]
                listener.follow((each.path for each in online), {name for each in online for name in each.media})
                on_scanned(scan(library, job, growing, is_outdated=wake.is_set))
            except Refusal as problem:
                _log.error("A scan failed: %s", problem)
                on_problem(problem)
                job.sleep(_REST_AFTER_PROBLEM)
                continue
            # Events come in bursts, and a large library is not to be walked without a break while a card is copied.
            rest = min(max(_SHORTEST_REST, monotonic() - began), _LONGEST_REST)
            due = min(monotonic() + 60 * settings.rescan_minutes, growing.next_due or math.inf)
            job.sleep(rest)
            _wait(library, job, wake, due, state)


def _state(library: Library) -> tuple[list[Folder], Settings, list[Path]]:
    """While a folder is offline, any drive that is mounted may be its own."""
    folders = [folder._replace(back_at=None) for folder in library.folders()]
    return folders, library.settings(), [] if all(folder.online for folder in folders) else mount_points()


def _wait(library: Library, job: Job, wake: threading.Event, due: float, state: object) -> None:
    next_look = monotonic() + _BETWEEN_LOOKS
    with suppress(Refusal):  # the scan will tell of it
        while not wake.wait(_TICK) and monotonic() < due:
            job.check()
            if monotonic() >= next_look:
                if _state(library) != state:
                    return
                next_look = monotonic() + _BETWEEN_LOOKS
