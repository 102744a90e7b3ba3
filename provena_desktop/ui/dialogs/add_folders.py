"""Asking which media some new folders are to be read for."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from provena_desktop.kinds import EVERY_MEDIUM
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets.controls import Label, Line, column, form
from provena_desktop.ui.widgets.media_choice import MediaChoice

_MOST_NAMED = 5


class AddFoldersDialog(Dialog):
    """Offers every medium, all of them ticked."""

    def __init__(self, parent: QWidget, library: OpenLibrary, paths: Sequence[Path]) -> None:
        super().__init__(parent, self.tr("Add to the library"))
        media = MediaChoice(EVERY_MEDIUM)
        self.add_cancel()
        add = self.add_button(self.tr("Add and scan"), self.accept, Role.AcceptRole, "primary")
        media.changed.connect(add.setEnabled)
        self.accepted.connect(lambda: library.add_folders(paths, media.chosen))
        names = [*map(str, paths[:_MOST_NAMED]), *["…"][: len(paths) > _MOST_NAMED]]
        note = Label(self.tr("The Library page can change this later. A scan changes nothing on disk."), "muted")
        self.lay_out(column(*map(Line, names), spacing=2), form({self.tr("Look for"): media}), note, width=540)
        add.setFocus()
