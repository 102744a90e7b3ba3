"""Why any two files matched, or at which stage they did not."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from provena_desktop.jobs.job import Job
from provena_desktop.library.review.explaining import Explained, explain_files
from provena_desktop.model.match import Change, all_changes
from provena_desktop.ui.dialogs.choosers import choose_file
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.review.views import Explanation, views_of
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, Line, button, column, row


class ExplainDialog(Dialog):
    """Compares two chosen files, and shows why they match or where the comparison stopped."""

    def __init__(self, parent: QWidget, library: OpenLibrary, paths: Sequence[Path]) -> None:
        super().__init__(parent, self.tr("Explain two files"))
        self._library = library
        self._paths = dict(enumerate(paths))
        self._answers = Latest(library.background, self)
        self._job = Job()
        self.finished.connect(self._stop)
        library.closing.connect(self._stop)
        self._names = Line(), Line()
        sides = [
            row(Line(letter, bold=True), name, self._chooser(side, letter), spacing=12, grow=name)
            for side, (letter, name) in enumerate(zip("AB", self._names, strict=True))
        ]
        self.relation, self._status, self._shown = Label(), Label(bold=True), QStackedWidget()
        self._status.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._shown.addWidget(self._status)
        self.explanation: Explanation | None = None
        self.add_button(self.tr("Close"), self.accept, Role.AcceptRole, "primary")
        self.lay_out(column(*sides, spacing=4), self._shown, self.relation, width=1000, height=680, grow=self._shown)
        self._ask()

    def choose(self, side: int, path: Path) -> None:
        self._paths[side] = path
        self._ask()

    def _chooser(self, side: int, letter: str) -> QWidget:
        title = self.tr("Choose {0}…").format(letter)
        return button(title, lambda: choose_file(self, title, partial(self.choose, side)))

    def _stop(self) -> None:
        self._answers.forget()
        self._job.cancel()
        if self.explanation:
            self.explanation.stop()
            self._shown.removeWidget(self.explanation)
            self.explanation.deleteLater()
            self.explanation = None

    def _ask(self) -> None:
        self._stop()
        self._job = Job()
        for side, name in enumerate(self._names):
            name.setText(str(self._paths.get(side, self.tr("No file chosen"))))
        self.relation.clear()
        if len(self._paths) < 2:
            self._status.setText(self.tr("Choose two files."))
            return
        self._status.setText(self.tr("Comparing A and B…"))
        work = partial(explain_files, self._library.core, self._job, self._paths[0], self._paths[1])
        self._answers.run(work, self._show, lambda error: self._status.setText(words.said(error)))

    def _show(self, explained: Explained) -> None:
        self.explanation = views_of(explained.a.file, explained.a.content).explanation(self._library, explained)
        self._shown.setCurrentIndex(self._shown.addWidget(self.explanation))
        self.explanation.setFocus()
        self.relation.setText(self._relation(explained) if explained.explanation else "")

    def _relation(self, explained: Explained) -> str:
        parts = []
        matches = explained.explanation.matches if explained.explanation else ()
        if inset := words.inset(matches):
            parts.append(inset)
        elif any(explained.coverages):
            parts.append(
                self.tr("{1} of B is in A; {0} of A is in B").format(*map(figures.percent, explained.coverages))
            )
        if Change.RETOUCHED in all_changes(matches):
            parts.append(self.tr("One is retouched, so both stay"))
        elif explained.verdict:
            winner, rule = explained.verdict
            letter = "A" if winner is explained.a.file else "B"
            parts.append(self.tr("{0} is the one to keep ({1})").format(letter, words.keeper_rule(rule)))
        return figures.joined(
            *parts, self.tr("You said that these are not duplicates") if explained.is_dismissed else ""
        )
