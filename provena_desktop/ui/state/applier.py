"""Applying plans off the window's thread, one after another, while review goes on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.apply import applying
from provena_desktop.library.apply.applying import Applied
from provena_desktop.library.apply.naming import Renamings
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Cancelled
from provena_desktop.model.rules.plan import Plan
from provena_desktop.ui.state.open_files import kept_closed
from provena_desktop.ui.state.tasks import Pool


class Applier(QObject):
    """Carries out confirmed plans in the background, and signals their progress and outcome."""

    changed = Signal()
    """It has started, advanced or stopped."""
    ended = Signal()
    """A plan has been carried out, or given up."""
    releasing = Signal(object)
    """With the path of a file that is about to move. Whatever has it open must close it."""

    def __init__(self, parent: QObject, core: Library) -> None:
        super().__init__(parent)
        self._core = core
        self.pool = Pool(self, "applying")
        self._plans: dict[Job, Plan] = {}
        self.progress: Progress | None = None
        self.outcome: Applied | None = None
        """Of all the plans since the user last put it away."""

    @property
    def is_running(self) -> bool:
        return bool(self._plans)

    @property
    def is_stopping(self) -> bool:
        return self.is_running and all(job.is_cancelled for job in self._plans)

    @property
    def queued(self) -> int:
        """How many files wait in plans that have not begun."""
        return sum(len(plan.moving) for plan in list(self._plans.values())[1:])

    @property
    def file_ids(self) -> set[int]:
        """The files of the plans that are running or waiting."""
        return {drop.file.id for plan in self._plans.values() for drop in plan.moving}

    def start(self, plan: Plan, quarantine: Path | None, renamings: Renamings) -> None:
        def work() -> Applied:
            job.check()
            released = partial(kept_closed, ask_to_close=partial(self.pool.post, self.releasing.emit), check=job.check)
            return applying.apply(self._core, job, plan, quarantine, renamings, released)

        if not self.is_running:
            self.outcome = None
        job = Job(partial(self.pool.post, self._show_progress))
        self._plans[job] = plan
        end: Callable[[Applied | Exception], None] = partial(self._end, job)
        self.pool.run(work, end, end)
        self.changed.emit()

    def cancel(self) -> None:
        for job in self._plans:
            job.cancel()
        self.changed.emit()

    def forget_outcome(self) -> None:
        self.outcome = None
        self.changed.emit()

    def close(self) -> None:
        """Returns once the file at hand is whole in one place, and the journal says so."""
        self.cancel()
        self.pool.close()

    def _show_progress(self, progress: Progress) -> None:
        self.progress = progress
        self.changed.emit()

    def _end(self, job: Job, outcome: Applied | Exception) -> None:
        del self._plans[job]
        self.progress = None
        if isinstance(outcome, Cancelled):
            outcome = Applied([], [], 0, was_cancelled=True)
        if isinstance(outcome, Exception):
            self.pool.failed.emit(outcome)
        else:
            self.outcome = _together(self.outcome, outcome) if self.outcome else outcome
        self.ended.emit()
        self.changed.emit()


def _together(first: Applied, second: Applied) -> Applied:
    moved = {move.source for move in second.moved}
    held = {drop.file.id: drop for drop in (*first.held, *second.held) if drop.file.path not in moved}
    return Applied(
        first.moved + second.moved,
        list(held.values()),
        first.freed_bytes + second.freed_bytes,
        first.was_cancelled or second.was_cancelled,
        [*first.already_gone, *second.already_gone],
        [*first.renamed, *second.renamed],
        [*first.removed_folders, *second.removed_folders],
        [folder for folder in {*first.left_folders, *second.left_folders} if folder not in second.removed_folders],
    )
