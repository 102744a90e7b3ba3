"""Long work that a page shows in its own place, while the rest of the window can be used."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.model.errors import Cancelled, Refusal
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest, Pool
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.controls import Line, button, column, progress_bar, row, show_progress

_Result = TypeVar("_Result")


class Activity(QWidget):
    """The progress of one piece of work, and a button that cancels it. It shows only while there is work."""

    changed = Signal()
    """Work has begun or ended."""
    stopped = Signal(str)
    """With the reason why there is no result."""

    def __init__(self, library: OpenLibrary, name: str) -> None:
        super().__init__()
        self._library, self._pool = library, Pool(self, "activity")
        self._results, self._job = Latest(self._pool, self), Job()
        self.is_running = False
        self._stage, self._bar = Line(look="muted"), progress_bar(name)
        progress = column(self._stage, self._bar, spacing=4)
        self.setLayout(row(progress, button(self.tr("Cancel"), self._cancel), grow=progress))
        library.closing.connect(self._close)
        self.hide()

    def run(self, work: Callable[[Job], _Result], done: Callable[[_Result], object]) -> None:
        """In place of any work that is running."""

        def show(progress: Progress) -> None:
            if not job.is_cancelled:
                self._show(progress)

        def succeed(result: _Result) -> None:
            self.stop()
            done(result)

        self._job.cancel()
        self._job = job = Job(partial(self._pool.post, show))
        self._results.run(partial(work, job), succeed, self._fail)
        self._show(None)
        self._set_running(True)

    def stop(self) -> None:
        self._job.cancel()
        self._results.forget()
        self._set_running(False)

    def _cancel(self) -> None:
        self.stop()
        self.stopped.emit(self.tr("You cancelled, so the answer is not known."))

    def _fail(self, error: Exception) -> None:
        self.stop()
        self.stopped.emit(words.said(error))
        if not isinstance(error, Refusal | Cancelled):
            self._library.failed.emit(error)

    def _show(self, progress: Progress | None) -> None:
        self._stage.setText(words.progress(progress))
        show_progress(self._bar, progress)

    def _set_running(self, is_running: bool) -> None:
        self.is_running = is_running
        self.setVisible(is_running)
        self.changed.emit()

    def _close(self) -> None:
        self._job.cancel()
        self._pool.close()
