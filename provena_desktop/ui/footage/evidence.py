"""The evidence on two videos or sounds: the rule that fired, the votes for each shift, and pictures' distance."""

from PySide6.QtWidgets import QFrame

from provena_desktop.library.review.explaining import Explained
from provena_desktop.model.evidence import Curve
from provena_desktop.model.match import Rule
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import STRETCH, Label, column, panel, row
from provena_desktop.ui.widgets.plot import Plot


class FootageEvidence(QFrame):
    """A card with a comparison's verdict, its figures, and plots of distance and votes."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.verdict, self.figures = Label(bold=True), Label(look="muted", scale=0.92)
        self.distances = Plot(self.tr("Distance over time in A, in bits"), figures.clock)
        self.votes = Plot(self.tr("Votes for each shift"), figures.shift)
        text = panel("", column(self.verdict, self.figures, STRETCH, spacing=4))
        text.setFixedWidth(self.fontMetrics().averageCharWidth() * 42)
        self.setLayout(row(text, self.distances, self.votes, spacing=16, margins=(14, 10)))

    def say(self, text: str) -> None:
        self.verdict.setText(figures.plain(text))
        self.figures.clear()
        self.distances.show_curves([])
        self.votes.show_curves([])

    def explain(self, explained: Explained) -> None:
        if (explanation := explained.explanation) is None:
            self.say(self.tr("Exact: the files have the same SHA-256"))
            self.figures.setText(self.tr("rule “{0}”").format(Rule.SAME_BYTES.value))
            return
        self.say(words.verdict(explanation))
        self.distances.setVisible(not explanation.is_sound)
        parts = []
        if explanation.shift is not None:
            parts.append(self.tr("{0} votes at {1}").format(explanation.votes, figures.shift(explanation.shift)))
        if explanation.motion is not None:
            parts.append(self.tr("motion {0}").format(f"{explanation.motion:.2f}"))
        if explanation.rule:
            parts.append(self.tr("rule “{0}”").format(explanation.rule.value))
        self.figures.setText(figures.joined(*parts))
        if explanation.is_sound:
            self.votes.show_curves([_as_stems(explanation.votes_by_shift)])
            return
        radius, votes = explanation.radius, explanation.thresholds.votes
        self.distances.show_curves(explanation.distances, radius, self.tr("agree under {0}").format(radius))
        self.votes.show_curves([explanation.votes_by_shift], votes, self.tr("{0} needed").format(votes))


def _as_stems(votes: Curve) -> Curve:
    """Sounds vote for a few shifts, with nothing between them."""
    if not votes.x:
        return votes
    stems = [(x, height) for x, y in zip(*votes, strict=True) for height in (0.0, y, 0.0)]
    return Curve(*zip((round(votes.x[0]) - 5, 0.0), *stems, (round(votes.x[-1]) + 5, 0.0), strict=True))
