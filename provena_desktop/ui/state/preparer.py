"""Comparing the frames of the marked files with their keepers' while the user reviews, so that applying is quick."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer

from provena_desktop.jobs.job import Job
from provena_desktop.library.apply.preparing import Outcome, prepare, unverified
from provena_desktop.library.gathering import Gatherer
from provena_desktop.model.files import Mark, Stamp
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.model.rules.plan import Marks, make_plan
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Pool

# Milliseconds from a mark to the start of its check. Lower values start workers for marks that are soon taken back.
_PAUSE_MS = 2000


class Preparer(QObject):
    """Makes frame checks in the background. It stops for any move, and when a mark of one of its files changes."""

    def __init__(self, parent: QObject, library: OpenLibrary) -> None:
        super().__init__(parent)
        self._library, self._job = library, Job()
        self.pool = Pool(self, "preparing")
        self.pool.failed.connect(library.failed)
        self.timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._is_released = False
        self._relied_on: dict[int, Mark | None] = {}
        self._failed: set[tuple[tuple[int, Stamp], ...]] = set()
        """These are left for an apply to try again, and to explain."""
        self.timer.timeout.connect(self._start)
        library.outlook_changed.connect(self._start_soon)
        library.marks_changed.connect(self._follow_marks)
        library.applier.changed.connect(self._follow_applier)
        library.releasing_files.connect(partial(self._set_released, True))
        library.reloaded.connect(partial(self._set_released, False))
        library.closing.connect(self._close)

    def _start_soon(self) -> None:
        if not self.timer.isActive():
            self.timer.start()

    def _start(self) -> None:
        library = self._library
        if not self.pool.is_idle:
            self.timer.start(_PAUSE_MS)
        elif library.is_loaded and library.outlook.marked and not (self._is_released or library.applier.is_running):
            self._job = Job()
            gatherer, marks = library.gatherer, library.marks
            self.pool.run(partial(_wanted, gatherer, marks), partial(self._prepare, gatherer, marks))

    def _prepare(self, gatherer: Gatherer, marks: Marks, pairs: Sequence[Pair]) -> None:
        pairs = [pair for pair in pairs if _as_scanned(pair) not in self._failed]
        self._relied_on = {file.id: marks.get(file.id) for pair in pairs for file in (pair.dropped, pair.kept)}
        self._follow_marks()
        if pairs and not self._job.is_cancelled:
            note = partial(self.pool.post, self._note)
            self.pool.run(partial(prepare, self._library.core, self._job, gatherer, pairs, note))

    def _note(self, pair: Pair, found: Outcome) -> None:
        self._relied_on.pop(pair.dropped.id, None)
        if isinstance(found, Exception):
            self._failed.add(_as_scanned(pair))
        elif found:
            self._library.reload()

    def _follow_marks(self) -> None:
        """Marks on other files leave it running, or a long check would never end while the user is at work."""
        if any(self._library.marks.get(file) != mark for file, mark in self._relied_on.items()):
            self._job.cancel()

    def _follow_applier(self) -> None:
        if self._library.applier.is_running:
            self._job.cancel()

    def _set_released(self, is_released: bool) -> None:
        self._is_released = is_released
        if is_released:
            self._job.cancel()

    def _close(self) -> None:
        self.timer.stop()
        self._job.cancel()
        self.pool.close()


def _wanted(gatherer: Gatherer, marks: Marks) -> list[Pair]:
    return unverified(gatherer, make_plan(gatherer.dossier(), marks, {}).moving)


def _as_scanned(pair: Pair) -> tuple[tuple[int, Stamp], ...]:
    return (pair.dropped.id, pair.dropped.stamp), (pair.kept.id, pair.kept.stamp)
