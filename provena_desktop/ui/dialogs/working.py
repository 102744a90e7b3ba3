"""Long work that the user waits for, with its progress and a way to stop it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.model.errors import Cancelled
from provena_desktop.ui.dialogs.dialog import Dialog
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.controls import Line, progress_bar, show_progress

_Result = TypeVar("_Result")


class Working(Dialog):
    """It stays until the work has really stopped."""

    def __init__(self, parent: QWidget, library: OpenLibrary, title: str) -> None:
        super().__init__(parent, title)
        self._library = library
        self._job = Job(partial(library.background.post, self._show))
        self._stage, self._name, self._bar = Line(), Line(look="muted"), progress_bar(title)
        self.cancel = self.add_cancel()
        self.lay_out(self._stage, self._bar, self._name, width=520)
        library.closing.connect(self._stop)
        self._show(None)

    def run(
        self,
        work: Callable[[Job], _Result],
        done: Callable[[_Result], object] = lambda _: None,
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        def succeed(result: _Result) -> None:
            self._end()
            done(result)

        def fail(error: Exception) -> None:
            self._end()
            stopped()
            if not isinstance(error, Cancelled):
                self._library.failed.emit(error)

        self.open()
        start = partial(self._library.background.run, partial(work, self._job), succeed, fail, self)
        self._library.after_saving(start, self)

    def move_files(
        self,
        work: Callable[[Job], _Result],
        done: Callable[[_Result], object],
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        self._library.release_files()
        self.run(work, done, stopped)

    def reject(self) -> None:
        self._stop()

    def _stop(self) -> None:
        self._job.cancel()
        self.cancel.setEnabled(False)
        self._stage.setText(self.tr("Stopping…"))

    def _end(self) -> None:
        self.accept()
        self._library.resume()

    def _show(self, progress: Progress | None) -> None:
        if not self._job.is_cancelled:
            self._stage.setText(words.progress(progress))
            self._name.setText(progress.name if progress else "")
            show_progress(self._bar, progress)
