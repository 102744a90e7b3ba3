"""What the marks come to, worked out again whenever they change."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from provena_desktop.jobs.job import Job
from provena_desktop.library.gathering import Gatherer
from provena_desktop.model.places.entries import WITH_ITS_FOLDER
from provena_desktop.model.rules.plan import Drop, Hold, Marks, Plan, make_plan
from provena_desktop.ui.state.tasks import Latest, Pool


class Outlook(NamedTuple):
    """What the marks come to, as far as the library knows. Applying looks at the disk."""

    marked: int = 0
    freed_bytes: int = 0
    held: Mapping[int, Drop] = {}
    pending: int = 0
    """How many of the marked files are still being checked."""
    is_whole: bool = False
    """False while it counts only the files of the first groups."""


class Forecast(QObject):
    """Keeps the outlook up to date: first from what is known, and again once the files that it lacks are read."""

    changed = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, summing: Pool) -> None:
        super().__init__(parent)
        self.outlook = Outlook()
        self.is_summing = False
        self.pool, self._checks = Pool(self, "checking"), Job()
        self._sums = Latest(summing, self)
        self._asked: tuple[Gatherer, Marks, bool]
        self._may_read = True

    def work_out(self, gatherer: Gatherer, marks: Marks, is_whole: bool) -> None:
        self._asked, self.is_summing = (gatherer, marks, is_whole), True
        self._sums.run(partial(_outlook, *self._asked), self._show, self._fail)

    def allow_reading(self, may_read: bool) -> None:
        self._may_read = may_read
        if not may_read:
            self._checks.cancel()

    def _show(self, outlook: Outlook) -> None:
        self.outlook, self.is_summing = outlook, False
        self.changed.emit()
        if outlook.pending and self.pool.is_idle and self._may_read:
            gatherer, marks, _ = self._asked
            self._checks, question = Job(), partial(make_plan, marks=marks, confirmed={})
            self.pool.run(partial(gatherer.answer, self._checks, question), lambda _: self.work_out(*self._asked))

    def _fail(self, error: Exception) -> None:
        self.is_summing = False  # or no change would be looked for again
        self.failed.emit(error)


def _outlook(gatherer: Gatherer, marks: Marks, is_whole: bool) -> Outlook:
    drops = make_plan(gatherer.dossier(), marks, {}).drops
    # A folder's files are judged by their bytes and as a whole, which takes the disk, so only Apply can tell.
    plan = Plan([drop for drop in drops if marks[drop.file.id].reason != WITH_ITS_FOLDER])
    pending = [drop.file for drop in plan.drops if drop.hold is Hold.PENDING]
    held = {drop.file.id: drop for drop in plan.held if drop.hold is not Hold.PENDING}
    freed_bytes = plan.freed_bytes + sum(file.freed_bytes for file in pending)
    return Outlook(len(plan.drops), freed_bytes, held, len(pending), is_whole)
