"""Scanning and watching the library's folders, off the window's thread."""

import threading
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QTimer, Signal

from provena_desktop.demo.clips import make_demo
from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.scan.scanning import Scanned
from provena_desktop.library.scan.watch import watch
from provena_desktop.model.errors import Cancelled, Fault, Refusal
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Pool
from provena_desktop.ui.text import words

_UNSEEN_MS = 600  # a scan that nobody asked for is shown only if it lasts
_GIVING_WAY_MS = 700


class Scanner(QObject):
    """Runs scans and watches folders in the background, and signals their progress."""

    changed = Signal()

    def __init__(self, parent: QObject, library: OpenLibrary) -> None:
        super().__init__(parent)
        self._library = library
        self.pool = Pool(self, "scanning")
        self.progress: Progress | None = None
        self.is_running = self.is_paused = self.is_making_demo = False
        self.problem = ""
        """Why the last scan failed."""
        self._job: Job | None = None
        self._wake = threading.Event()
        self._unseen = QTimer(self, singleShot=True, interval=_UNSEEN_MS)
        self._unseen.timeout.connect(partial(self._set_running, True))
        self._giving_way = QTimer(self, singleShot=True, interval=_GIVING_WAY_MS)
        self._giving_way.timeout.connect(self._heed_pause)
        self._is_due = True
        library.reloaded.connect(self._start_once)
        library.scan_needed.connect(self.start)
        library.closing.connect(self._close)

    @property
    def is_watching(self) -> bool:
        return self._job is not None

    def start(self) -> None:
        """Scans now, and goes on watching."""
        self._is_due = False
        if self.problem:
            self.stop()
        if self._job is None:
            self._wake = wake = threading.Event()
            self._job = job = Job(lambda progress: self.pool.post(self._show_progress, job, progress))

            def tell(outcome: Scanned | Refusal) -> None:
                problem = outcome if isinstance(outcome, Refusal) else outcome.incomplete
                if isinstance(problem, Fault):
                    self.pool.post(self._library.failed.emit, problem)
                self.pool.post(self._end_scan, job, wake.is_set(), words.said(problem or ""))

            self.problem = ""
            self.pool.run(partial(watch, self._library.core, job, tell, wake, tell), failed=partial(self._fail, job))
        else:
            self._wake.set()
        self._set_running(True)

    def stop(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._wake.set()
        self._job, self.is_paused = None, False
        self._set_running(False)

    def toggle_pause(self) -> None:
        self.is_paused = not self.is_paused
        self._heed_pause()
        self.changed.emit()

    def give_way(self) -> None:
        """Leaves the cores to the viewer for a moment."""
        if self.is_running:
            self._giving_way.start()
            self._heed_pause()

    def start_demo(self) -> None:
        def finish(outcome: Path | Exception) -> None:
            self.is_making_demo = False
            if isinstance(outcome, Exception):
                self._library.failed.emit(outcome)
                self.changed.emit()
            else:
                self._library.add_folders([outcome])

        if not self.is_making_demo:
            self.is_making_demo = True
            self._library.background.run(partial(_demo_beside, self._library.core.path), finish, finish)
            self.changed.emit()

    def _start_once(self) -> None:
        if self._is_due and self._library.folders:
            self.start()

    def _heed_pause(self) -> None:
        if self._job is None:
            return
        if self.is_paused or self._giving_way.isActive():
            self._job.pause()
        else:
            self._job.resume()

    def _show_progress(self, job: Job, progress: Progress) -> None:
        if job is self._job:
            self.progress = progress
            if self.is_running:
                self.changed.emit()
            elif not self._unseen.isActive():
                self._unseen.start()

    def _end_scan(self, job: Job, is_another_due: bool, problem: str) -> None:
        if job is not self._job:
            return
        self.problem = problem
        if self.is_running:
            self._library.reload()
        goes_on = self.is_running and not problem and (is_another_due or self._wake.is_set())
        self._set_running(goes_on or self.is_paused)  # the button that resumes must stay in sight

    def _set_running(self, is_running: bool) -> None:
        self._unseen.stop()
        self.is_running = is_running
        self.progress = self.progress if is_running else None
        self.changed.emit()

    def _fail(self, job: Job, error: Exception) -> None:
        if job is self._job and not isinstance(error, Cancelled):
            self.problem = words.said(error)
            self.stop()
            self._library.failed.emit(error)

    def _close(self) -> None:
        self.stop()
        self.pool.close()


def _demo_beside(library: Path) -> Path:
    """Drawn under another name first, so that a demo that was cut short is never taken for a whole one."""
    folder = library.with_name("Demo footage")
    if not folder.exists():
        with TemporaryDirectory(dir=library.parent) as scratch:
            make_demo(draft := Path(scratch, folder.name))
            draft.rename(folder)
    return folder
