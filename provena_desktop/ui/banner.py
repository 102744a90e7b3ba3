"""A strip above the pages, for a batch that was interrupted and for files that match unlike the earlier ones."""

from PySide6.QtWidgets import QFrame

from provena_desktop.ui import figures, words
from provena_desktop.ui.controls import Label, button, row
from provena_desktop.ui.dialogs.calibrate import CalibrateDialog
from provena_desktop.ui.history_page import HistoryPage
from provena_desktop.ui.open_library import OpenLibrary
from provena_desktop.ui.preferences import Preferences


class Banner(QFrame):
    def __init__(self, library: OpenLibrary, history: HistoryPage, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._library, self._preferences = library, preferences
        self.text = Label()
        self._for_batch = (
            button(self.tr("Finish it"), lambda: history.finish(library.interrupted[0])),
            button(self.tr("Undo it"), lambda: history.undo(library.interrupted[0])),
        )
        self._for_drift = (
            button(self.tr("Calibrate…"), lambda: CalibrateDialog(self.window(), library).open()),
            button(self.tr("Hide"), self._hide_drift),
        )
        self.setLayout(row(self.text, *self._for_batch, *self._for_drift, margins=(14, 6), grow=self.text))
        library.reloaded.connect(self._refresh)
        self.hide()

    @property
    def _drift_key(self) -> str:
        """The same until another batch of files arrives."""
        return " ".join(f"{each.measure}:{each.earlier:.2f}" for each in self._library.drifts)

    def _hide_drift(self) -> None:
        self._preferences.hidden_warning = self._drift_key
        self._refresh()

    def _refresh(self) -> None:
        batches, drifts = self._library.interrupted, self._library.drifts
        for each in (*self._for_batch, *self._for_drift):
            each.setVisible((each in self._for_batch) == bool(batches))
        if batches:
            text = self.tr("Moving files was interrupted on {0}. Each file is in its old place or its new one.")
            self.text.setText(text.format(figures.moment(batches[0].time)))
        else:
            self.text.setText(" ".join(map(words.drift, drifts)))
        self.setVisible(bool(batches or (drifts and self._drift_key != self._preferences.hidden_warning)))
