"""The evidence on two photos: the rule that fired, and the figures behind it."""

import math

from PySide6.QtWidgets import QFrame

from provena_desktop.library.review.explaining import Explained
from provena_desktop.model.content import Facts
from provena_desktop.model.evidence import Explanation, Stage
from provena_desktop.model.match import Kind, Match, Rule, in_order
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, column

# Degrees below which an angle is taken for noise in the lining up, and not shown.
_LEVEL = 0.05


class PhotoEvidence(QFrame):
    """A card with a comparison's verdict and its figures."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.verdict, self.figures = Label(bold=True), Label(look="muted", scale=0.92)
        self.setLayout(column(self.verdict, self.figures, spacing=4, margins=(14, 10)))

    def say(self, text: str) -> None:
        self.verdict.setText(figures.plain(text))
        self.figures.clear()

    def explain(self, explained: Explained) -> None:
        rule = self.tr("rule “{0}”")
        if (explanation := explained.explanation) is None:
            self.say(self.tr("Exact: the files have the same SHA-256"))
            self.figures.setText(rule.format(Rule.SAME_BYTES.value))
            return
        self.say(words.verdict(explanation) if explanation.rule else self._why_not(explanation))
        facts = explained.a.content.facts, explained.b.content.facts
        closest = self.tr("closest hashes {0} bits apart").format(explanation.closest)
        lines = (
            *(figures.joined(*self._of_match(match, *facts)) for match in explanation.matches[:1]),
            figures.joined(
                "" if explanation.closest is None else closest,
                rule.format(explanation.rule.value) if explanation.rule else "",
                self.tr("method {0}").format(explanation.method),
            ),
        )
        self.figures.setText("\n".join(lines))

    def _why_not(self, explanation: Explanation) -> str:
        return {
            Stage.SAMPLES: self.tr("No match: a picture is black, blank or too plain to compare"),
            Stage.HASHES: self.tr("No match: neither the whole nor any part of one is found in the other"),
        }.get(explanation.stage, self.tr("No match: the pictures differ when they are laid over each other"))

    def _of_match(self, match: Match, a: Facts, b: Facts) -> list[str]:
        parts = [", ".join(map(words.change, in_order(match.changes)))]
        if match.samples:
            parts.append(self.tr("{0} of {1} blocks agree").format(match.votes, match.samples))
        parts.append(self.tr("B has {0} of A's real resolution").format(figures.percent(match.detail)))
        if warp := match.framing.warp:
            turned = math.degrees(math.atan2(warp.yx * b.height, warp.xx * b.width))
            if (tilt := abs(math.remainder(turned, 90))) >= _LEVEL:
                parts.append(self.tr("tilted by {0}°").format(f"{tilt:.1f}"))
        if a.sharpness and b.sharpness and match.rule.kind is Kind.SIMILAR:
            parts.append(self.tr("B has {0} of A's sharpness").format(figures.percent(b.sharpness / a.sharpness)))
        return parts
