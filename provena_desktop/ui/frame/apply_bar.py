"""A strip above the pages that follows an apply, and then tells how it went. It never takes the keyboard."""

from pathlib import Path

from PySide6.QtWidgets import QFrame

from provena_desktop.library.apply.applying import Applied
from provena_desktop.ui.dialogs.apply import ApplyDialog
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, move_words, words
from provena_desktop.ui.widgets.controls import Line, button, column, progress_bar, row, show_progress

_MOST_LINES = 3


class ApplyBar(QFrame):
    """Shows an apply's progress with a way to cancel it, and then its outcome with each file that stayed."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._library, self._applier = library, library.applier
        self.text, self.name = Line(), Line(look="muted")
        self.name.setSizePolicy(self.name.sizePolicy().Policy.Ignored, self.name.sizePolicy().Policy.Fixed)
        self.bar = progress_bar(self.tr("Progress of the apply"))
        self.bar.setFixedWidth(220)
        self.causes = [Line(look="warning") for _ in range(_MOST_LINES)]
        self._cancel = button(self.tr("&Cancel"), self._applier.cancel)
        self._held = button("", self._show_held, "warning")
        self._history = button(self.tr("Show in History"), library.history_wanted.emit)
        self._hide = button(self.tr("Hide"), self._applier.forget_outcome)
        buttons = row(self._cancel, self._held, self._history, self._hide, spacing=6)
        top = row(self.text, self.name, self.bar, buttons, spacing=14, grow=self.name)
        self.setLayout(column(top, *self.causes, spacing=2, margins=(14, 6)))
        self._applier.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        applier = self._applier
        outcome = None if applier.is_running else applier.outcome
        causes = self._causes(outcome) if outcome else []
        if len(causes) > _MOST_LINES:
            causes[_MOST_LINES - 1 :] = [self.tr("…and {0} more.").format(len(causes) - _MOST_LINES + 1)]
        for place, line in enumerate(self.causes):
            line.setVisible(place < len(causes))
            line.setText(causes[place] if place < len(causes) else "")
        self.bar.setVisible(applier.is_running)
        self._cancel.setVisible(applier.is_running)
        self._cancel.setEnabled(not applier.is_stopping)
        self._held.setVisible(bool(outcome and outcome.held))
        self._history.setVisible(bool(outcome and (outcome.moved or outcome.removed_folders)))
        self._hide.setVisible(outcome is not None)
        self.name.setText(Path(applier.progress.name).name if applier.progress else "")
        if outcome:
            self._held.setText(self.tr("&See why {0} stayed…").format(figures.files(len(outcome.held))))
            self.text.setText(self._summary(outcome))
        else:
            show_progress(self.bar, applier.progress)
            queued = self.tr("then {0} more").format(figures.number(applier.queued)) if applier.queued else ""
            going = figures.joined(words.progress(applier.progress), queued)
            self.text.setText(self.tr("Stopping…") if applier.is_stopping else going)
        self.setVisible(applier.is_running or outcome is not None)

    def _summary(self, outcome: Applied) -> str:
        named = sum(not move.note for move in outcome.renamed)
        sentences = (
            move_words.applied(outcome),
            self.tr("Renamed {0} that stayed.").format(figures.files(named)) if named else "",
            self.tr("You cancelled; the rest are still marked.") if outcome.was_cancelled else "",
        )
        return " ".join(filter(None, sentences))

    def _causes(self, outcome: Applied) -> list[str]:
        stayed, unnamed = self.tr("{0} stayed. {1}"), self.tr("{0} kept its own name: {1}")
        return [
            *(unnamed.format(move.source.name, words.said(move.note)) for move in outcome.renamed if move.note),
            *(stayed.format(words.name(drop.file), move_words.why_held(drop)) for drop in outcome.held),
        ]

    def _show_held(self) -> None:
        if outcome := self._applier.outcome:
            ApplyDialog(self.window(), self._library, {drop.file.id for drop in outcome.held}, outcome.held).open()
