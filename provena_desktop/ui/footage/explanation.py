"""Why two videos or sounds matched, or at which stage they did not."""

from PySide6.QtWidgets import QWidget

from provena_desktop.library.review.explaining import Explained
from provena_desktop.model.match import Match, in_order
from provena_desktop.ui.footage.evidence import FootageEvidence
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, column
from provena_desktop.ui.widgets.rows import Column, Table

_DISTANCE = 3


class FootageExplanation(QWidget):
    """The evidence, the settings behind it, and a table of the matches."""

    def __init__(self, library: OpenLibrary, explained: Explained) -> None:
        super().__init__()
        self.evidence, details = FootageEvidence(), Label()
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
        self.setLayout(column(self.evidence, details, self.matches, spacing=12, grow=self.evidence))
        self.evidence.explain(explained)
        if (explanation := explained.explanation) is None:
            return
        self.matches.show_items(explanation.matches)
        if explanation.is_sound:
            self.matches.hideColumn(_DISTANCE)
            details.setText(self.tr("Landmarks: {0} in A, {1} in B").format(*map(figures.number, explanation.samples)))
            return
        (a_usable, b_usable), (a_all, b_all) = explanation.usable, explanation.samples
        samples = self.tr("Usable samples: {0} of {1} in A, {2} of {3} in B").format(a_usable, a_all, b_usable, b_all)
        closest = self.tr("closest hashes {0} bits apart").format(explanation.closest)
        settings = self.tr("Settings: distance {0}, votes {1}, motion {2}, coverage {3}")
        lines = (
            figures.joined(samples, "" if explanation.closest is None else closest),
            figures.joined(settings.format(*explanation.thresholds), self.tr("method {0}").format(explanation.method)),
        )
        details.setText("\n".join(lines))

    def stop(self) -> None:
        """It reads no file."""
