"""The footage in a folder that no project or export uses."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from provena_desktop.library.editing.unused import Unused, unused_footage
from provena_desktop.model.files import File
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label
from provena_desktop.ui.widgets.rows import Column, Table

translate = QCoreApplication.translate


def ask_for_unused(parent: QWidget, library: OpenLibrary) -> None:
    def find(folder: Path) -> None:
        work = partial(unused_footage, library.core, folder=folder)
        waiting = Working(parent.window(), library, translate("unused", "Looking for unused footage"))
        waiting.run(work, lambda unused: UnusedDialog(parent, library, folder, unused).open())

    choose_folder(parent, translate("unused", "Choose a folder of footage"), find)


class UnusedDialog(Dialog):
    """A list only: footage that nothing uses may still be the only copy, so nothing here marks it."""

    def __init__(self, parent: QWidget, library: OpenLibrary, folder: Path, unused: Unused) -> None:
        super().__init__(parent, self.tr("Unused footage"))
        self.table: Table[File] = Table(
            self.tr("Unused footage"),
            [
                Column(self.tr("Name"), lambda file: file.path.name, 320, lambda file: [file.name]),
                Column(self.tr("Folder"), library.short_folder),
                Column(self.tr("Size"), lambda file: figures.size(file.stamp.size), 100),
            ],
            self.tr("No unused footage was found here."),
        )
        self.table.show_items(unused.files)
        size = figures.size(sum(file.stamp.size for file in unused.files))
        summary = self.tr("In {0}, and used by no project or export that the library knows: {1} ({2}).")
        doubts = [
            self.tr("Not known for {0} that no scan has read.").format(figures.files(len(unused.unread)))
            if unused.unread
            else "",
            words.unread_projects(unused.unread_projects),
        ]
        labels = (
            [Label(summary.format(library.short_path(folder), figures.files(len(unused.files)), size))]
            if unused.files
            else []
        )
        labels += [Label(doubt, "warning") for doubt in doubts if doubt]
        self.add_button(self.tr("Show the folder"), partial(self._open, True)).setEnabled(bool(unused.files))
        self.add_button(self.tr("Close"), self.accept, Role.AcceptRole)
        self.table.activated.connect(lambda: self._open(False))
        self.lay_out(*labels, self.table, width=860, height=520, grow=self.table)
        self.table.setFocus()

    def _open(self, its_folder: bool) -> None:
        if file := self.table.current:
            desktop.open_file(file, its_folder)
