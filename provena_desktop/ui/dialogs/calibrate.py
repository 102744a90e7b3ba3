"""Trying thresholds on pairs that the user knows, and taking the best."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from provena_desktop.exchange.known_pairs import KnownPair
from provena_desktop.library.library import Library
from provena_desktop.library.review.calibration import Calibration, Trial, calibrate, pairs_from_file, pairs_from_review
from provena_desktop.model.thresholds import PRESETS
from provena_desktop.ui.dialogs.choosers import choose_file
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import STRETCH, Label, button, row
from provena_desktop.ui.widgets.rows import Column, Table


class CalibrateDialog(Dialog):
    """Tries thresholds on pairs that the user knows, and offers the best."""

    def __init__(self, parent: QWidget, library: OpenLibrary) -> None:
        super().__init__(parent, self.tr("Calibrate"))
        self._library = library
        self._best: Trial | None = None
        self.trials: Table[Trial] = Table(
            self.tr("Settings that were tried"),
            [
                Column(self.tr("Setting"), self._name),
                Column(self.tr("Distance"), lambda trial: str(trial.thresholds.distance), 100),
                Column(self.tr("Votes"), lambda trial: str(trial.thresholds.votes), 100),
                Column(self.tr("Motion"), lambda trial: f"{trial.thresholds.motion:.2f}", 100),
                Column(self.tr("Misses"), lambda trial: figures.number(len(trial.misses)), 100),
                Column(self.tr("False pairs"), lambda trial: figures.number(len(trial.false_pairs)), 110),
            ],
            self.tr("Choose where the known pairs come from."),
        )
        self.mistakes: Table[KnownPair] = Table(
            self.tr("Mistakes of this setting"),
            [
                Column(self.tr("Mistake"), lambda pair: self.tr("Missed") if pair.same else self.tr("False pair"), 110),
                Column(self.tr("One file"), lambda pair: pair.a),
                Column(self.tr("The other"), lambda pair: pair.b),
            ],
        )
        self.mistakes.fit_rows(3)
        self.summary = Label(look="muted")
        from_marks = button(self.tr("Use my &marks and dismissals"), partial(self._try, pairs_from_review))
        from_file = button(self.tr("Use a &CSV file…"), self._ask_for_file)
        from_file.setToolTip(self.tr("With the columns a, b and same (yes or no)"))
        self.add_cancel(self.tr("Close"))
        self._take = self.add_button(self.tr("&Use this setting"), self._save, Role.AcceptRole, "primary")
        self._take.setEnabled(False)
        text = self.tr("Tries each setting on pairs that you know to be copies or not, and counts its mistakes.")
        sources = row(from_marks, from_file, STRETCH)
        parts = Label(" ".join([text, *map(words.drift, library.summary.drifts)])), sources, self.trials, self.mistakes
        self.lay_out(*parts, self.summary, width=880, height=620, grow=self.trials)
        self.trials.selectionModel().currentChanged.connect(self._show_mistakes)

    def _name(self, trial: Trial) -> str:
        presets = {thresholds: words.preset(name) for name, thresholds in PRESETS.items()}
        return figures.joined(
            presets.get(trial.thresholds, self.tr("Custom")),
            self.tr("in use") if trial.thresholds == self._library.settings.thresholds else "",
            self.tr("recommended") if trial is self._best else "",
        )

    def _ask_for_file(self) -> None:
        def take(path: Path) -> None:
            self._try(partial(pairs_from_file, path=path))

        choose_file(self, self.tr("Choose a list of known pairs"), take, self.tr("CSV files (*.csv);;All files (*)"))

    def _try(self, read_pairs: Callable[[Library], Sequence[KnownPair]]) -> None:
        core = self._library.core
        working = Working(self, self._library, self.tr("Trying each setting"))
        working.run(lambda job: calibrate(core, job, read_pairs(core)), self._show)

    def _show(self, calibration: Calibration) -> None:
        self._best = best = calibration.recommended
        self.mistakes.when_empty = self.tr("This setting makes no mistake on these pairs.")
        self.trials.show_items(calibration.trials, calibration.trials.index(best))
        copies = sum(pair.same for pair in calibration.pairs)
        text = self.tr("Known copies: {0}. Known not to be: {1}. The fewest false pairs win, then the fewest misses.")
        self.summary.setText(text.format(copies, len(calibration.pairs) - copies))
        self._take.setEnabled(True)
        self.trials.setFocus()

    def _show_mistakes(self) -> None:
        trial = self.trials.current
        self.mistakes.show_items([*trial.false_pairs, *trial.misses] if trial else [])

    def _save(self) -> None:
        if trial := self.trials.current:
            self._library.change(lambda core: core.change_settings(**trial.thresholds._asdict()), needs_scan=True)
        self.accept()
