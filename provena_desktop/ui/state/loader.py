"""Reading the library's snapshot, and again whenever this process or another has changed it."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from provena_desktop.jobs.job import Job
from provena_desktop.library.library import Library, Review
from provena_desktop.library.review.renewing import Reviewer
from provena_desktop.model.files import Folder
from provena_desktop.model.inventory import Inventory
from provena_desktop.ui.state.responsiveness import free_gradually
from provena_desktop.ui.state.snapshot import Head, Snapshot, read_head, read_snapshot
from provena_desktop.ui.state.tasks import Pool

_POLL_MS = 700
_POLLS_FOR_DISKS = 10
# Most seconds that loading waits for the first groups to be drawn, which is several times as slow beside it.
_FIRST_DRAWING = 1.0


class Loader(QObject):
    """`saving` is the pool in which the window writes. `is_busy` says whether it is still at work on a snapshot."""

    began = Signal()
    head_read = Signal(object)
    """With a `Head` of the first groups of a large library."""
    read = Signal(object)
    """With a `Snapshot`."""
    failed = Signal(object)

    def __init__(self, parent: QObject, core: Library, saving: Pool, is_busy: Callable[[], bool]) -> None:
        super().__init__(parent)
        self.pool, self._core, self._saving, self._is_busy = Pool(self, "loading"), core, saving, is_busy
        self.head_shown = threading.Event()
        self._reviewer, self._job = Reviewer(core), Job()
        self._version: int | None = None
        self._folders: Sequence[Folder] = ()
        self._inventory: Inventory | None = None
        self._is_stale = self._is_paused = False
        self._polls, self._rest_until = 0, 0.0
        self._busy_since: float | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        # Another process may write in the instant of a mark, and be taken for it.
        self._after_marks = QTimer(self, singleShot=True, interval=30_000)
        self._after_marks.timeout.connect(self.reload)

    def reload(self) -> None:
        self._is_stale = not self.pool.is_idle
        if not self._is_stale:
            self.began.emit()
            self.pool.run(self._read, partial(self._take, monotonic()), self._give_up)

    def pass_over(self, before: int, after: int) -> None:
        """The window itself took the library from one version to the other, and shows that already."""
        if before == self._version:
            self._version = after
            self._after_marks.start()

    def pause(self) -> None:
        self._is_paused = True
        self._timer.stop()

    def resume(self) -> None:
        self._is_paused = False
        self.reload()

    def cancel(self) -> None:
        self._timer.stop()
        self._job.cancel()
        self.head_shown.set()

    def _poll(self) -> None:
        if self._busy_since and self._is_busy():
            self._rest(self._busy_since)
            return
        self._busy_since = None
        if not (self.pool.is_idle and self._saving.is_idle and monotonic() > self._rest_until):
            return
        self._polls += 1
        core, folders, asks_disks = self._core, self._folders, self._polls % _POLLS_FOR_DISKS == 0

        def compare(state: tuple[int, Sequence[Folder]]) -> None:
            if self._is_stale or (self._saving.is_idle and state != (self._version, self._folders)):
                self.reload()

        self.pool.run(lambda: (core.version(), core.folders() if asks_disks else folders), compare, self._give_up)

    def _rest(self, busy_since: float) -> None:
        """Following a large library must not starve its own scan."""
        self._busy_since, self._rest_until = busy_since, monotonic() + 3 * (monotonic() - busy_since)

    def _read_head(self, review: Review) -> None:
        self.pool.post(self._take_head, read_head(self._core, review))
        self.head_shown.wait(_FIRST_DRAWING)

    def _take_head(self, head: Head) -> None:
        if not self._is_paused:
            self.head_read.emit(head)

    def _read(self) -> Snapshot:
        version, review = self._core.version(), self._reviewer.renew(self._job, self._read_head)
        if review.inventory is not self._inventory:
            tables = [each for each in vars(review.inventory).values() if isinstance(each, dict)]
            free_gradually(review.inventory, [*tables, review.groups, review.entries])
        return read_snapshot(self._core, version, review)

    def _take(self, began: float, snapshot: Snapshot) -> None:
        if self._is_paused:
            return
        self._rest(began if self._inventory is not None else monotonic())
        self._version, self._folders = snapshot.version, snapshot.head.folders
        self._inventory = snapshot.head.review.inventory
        self._timer.start()
        self.read.emit(snapshot)
        self._saving.run(self._reviewer.remember_head)
        if self._is_stale:
            self.reload()

    def _give_up(self, error: Exception) -> None:
        """Until the user does something, so that one fault makes one message."""
        self._timer.stop()
        self.failed.emit(error)
