"""Why any two files matched, or at which stage they did not."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from provena_desktop.jobs.job import Job
from provena_desktop.library.review.explaining import Explained, explain_files
from provena_desktop.model.match import Match, in_order
from provena_desktop.ui.dialogs.choosers import choose_file
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.review.evidence import Evidence
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, Line, button, column, row
from provena_desktop.ui.widgets.rows import Column, Table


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
        self.evidence, self.details = Evidence(), Label()
        self.evidence.setMinimumHeight(190)
        self.matches: Table[Match] = Table(
            self.tr("Matches"),
            [
                Column(self.tr("In A"), lambda match: figures.stretch(match.a.span), 130),
                Column(self.tr("In B"), lambda match: figures.stretch(match.b.span), 130),
                Column(self.tr("Votes"), lambda match: f"{match.votes} / {match.samples}", 90),
                Column(self.tr("Distance"), lambda match: f"{match.distance:.0f}", 80),
                Column(self.tr("Rule"), lambda match: words.rule(match.rule)),
                Column(self.tr("Changes"), lambda match: ", ".join(map(words.change, in_order(match.changes)))),
            ],
            self.tr("No matches."),
        )
        self.matches.fit_rows(3)
        self.add_button(self.tr("Close"), self.accept, Role.AcceptRole, "primary")
        parts = column(*sides, spacing=4), self.evidence, self.details, self.matches
        self.lay_out(*parts, width=1000, height=600, grow=self.evidence)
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

    def _ask(self) -> None:
        self._stop()
        self._job = Job()
        for side, name in enumerate(self._names):
            name.setText(str(self._paths.get(side, self.tr("No file chosen"))))
        self.details.clear()
        self.matches.show_items([])
        if len(self._paths) < 2:
            self.evidence.say(self.tr("Choose two files."))
            return
        self.evidence.say(self.tr("Comparing A and B…"))
        work = partial(explain_files, self._library.core, self._job, self._paths[0], self._paths[1])
        self._answers.run(work, self._show, lambda error: self.evidence.say(words.said(error)))

    def _show(self, explained: Explained) -> None:
        self.evidence.explain(explained)
        if (explanation := explained.explanation) is None:
            return
        self.matches.show_items(explanation.matches)
        (a_usable, b_usable), (a_all, b_all) = explanation.usable, explanation.samples
        samples = self.tr("Usable samples: {0} of {1} in A, {2} of {3} in B").format(a_usable, a_all, b_usable, b_all)
        closest = self.tr("closest hashes {0} bits apart").format(explanation.closest)
        settings = self.tr("Settings: distance {0}, votes {1}, motion {2}, coverage {3}")
        lines = (
            self._relation(explained),
            figures.joined(samples, "" if explanation.closest is None else closest),
            figures.joined(settings.format(*explanation.thresholds), self.tr("method {0}").format(explanation.method)),
        )
        self.details.setText("\n".join(filter(None, lines)))

    def _relation(self, explained: Explained) -> str:
        parts = []
        if any(explained.coverages):
            parts.append(
                self.tr("{1} of B is in A; {0} of A is in B").format(*map(figures.percent, explained.coverages))
            )
        if explained.verdict:
            winner, rule = explained.verdict
            letter = "A" if winner is explained.a.file else "B"
            parts.append(self.tr("{0} is the one to keep ({1})").format(letter, words.keeper_rule(rule)))
        return figures.joined(
            *parts, self.tr("You said that these are not duplicates") if explained.is_dismissed else ""
        )
