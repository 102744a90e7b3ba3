"""A strip above the pages, for what needs attention: an interrupted batch, an unsafe library, a drive that is
back, odd new files, or media that were passed over."""

from pathlib import Path

from PySide6.QtWidgets import QFrame, QPushButton

from provena_desktop.library.following import relink_folder
from provena_desktop.model.files import Folder
from provena_desktop.ui.dialogs.calibrate import CalibrateDialog
from provena_desktop.ui.history_page import HistoryPage
from provena_desktop.ui.preferences import Preferences
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, button, row


class Banner(QFrame):
    """The strip above the pages that shows what needs attention, with buttons to deal with it."""

    def __init__(self, library: OpenLibrary, history: HistoryPage, preferences: Preferences) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._library, self._preferences = library, preferences
        self.text = Label()
        self._for_batch = (
            button(self.tr("Finish it"), lambda: history.finish(library.summary.interrupted[0])),
            button(self.tr("Undo it"), lambda: history.undo(library.summary.interrupted[0])),
        )
        self._for_drift = (
            button(self.tr("Calibrate…"), lambda: CalibrateDialog(self.window(), library).open()),
            button(self.tr("Hide"), self._hide_drift),
        )
        self._for_media = (
            button(self.tr("Include them"), library.include_every_medium),
            button(self.tr("Not now"), self._hide_media),
        )
        self._for_drive = button(self.tr("Relink"), self._relink), button(self.tr("Not now"), self._hide_drive)
        self._declined: set[tuple[Path, Path | None]] = set()
        self._buttons = *self._for_batch, *self._for_drive, *self._for_drift, *self._for_media
        self.setLayout(row(self.text, *self._buttons, margins=(14, 6), grow=self.text))
        library.reloaded.connect(self._refresh)
        self.hide()

    @property
    def _drift_key(self) -> str:
        """The same until another batch of files arrives."""
        return " ".join(f"{each.measure}:{each.earlier:.2f}" for each in self._library.summary.drifts)

    @property
    def _returned(self) -> Folder | None:
        back = (folder for folder in self._library.folders if folder.back_at)
        return next((folder for folder in back if (folder.path, folder.back_at) not in self._declined), None)

    def _relink(self) -> None:
        if (folder := self._returned) and (place := folder.back_at):
            self._library.change(lambda core: relink_folder(core, folder.path, place), needs_scan=True)

    def _hide_drive(self) -> None:
        if folder := self._returned:
            self._declined.add((folder.path, folder.back_at))
        self._refresh()

    def _hide_drift(self) -> None:
        self._preferences.hidden_warning = self._drift_key
        self._refresh()

    def _hide_media(self) -> None:
        self._preferences.hide_other_media(self._library.path)
        self._refresh()

    def _refresh(self) -> None:
        summary = self._library.summary
        batches, drifts = summary.interrupted, summary.drifts
        finish, undo = self._for_batch
        offers: tuple[QPushButton, ...] = ()
        text = ""
        if (folder := self._returned) and (place := folder.back_at):  # first: a batch may be waiting for its drive
            text = self.tr("{0} seems to be back, at {1}. Relinking keeps its marks, and decodes nothing again.")
            text, offers = text.format(figures.plain(folder.path), figures.plain(place)), self._for_drive
        elif batches and batches[0].is_being_undone:
            text = self.tr("Putting back the files of {0} was interrupted. Some are not back yet.")
            text, offers = text.format(figures.moment(batches[0].time)), (finish,)
        elif batches:
            text = self.tr("Moving files was interrupted on {0}. Each file is in its old place or its new one.")
            text, offers = text.format(figures.moment(batches[0].time)), (finish, undo)
        elif summary.is_on_network:
            text = self.tr(
                "This library is on a network share, where a lost connection or a second machine can damage it. "
                "Keep it on this computer's own disk; the media can stay on the share."
            )
        elif drifts and self._drift_key != self._preferences.hidden_warning:
            text, offers = " ".join(map(words.drift, drifts)), self._for_drift
        elif (other := summary.other_media) and not self._preferences.hides_other_media(self._library.path):
            text = self.tr("The scan passed over {0}, since their folders are not read for them.")
            text, offers = text.format(words.counted_media(other)), self._for_media
        for each in self._buttons:
            each.setVisible(each in offers)
        self.text.setText(text)
        self.setVisible(bool(text))
