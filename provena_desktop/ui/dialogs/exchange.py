"""Exporting the library's fingerprints, and importing other people's."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from provena_desktop.library.datasets.exchanging import Exported, Imported, export_fingerprints, import_fingerprints
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Dialog, Notice, Role
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.controls import Label, Part, button, column, row, text_field


class _FoldersDialog(Dialog):
    """Asks for a send folder and, if there is one, a private folder."""

    def __init__(self, parent: QWidget, title: str, text: str, verb: str) -> None:
        super().__init__(parent, title)
        self.send, self.private = text_field(self.tr("Send folder")), text_field(self.tr("Private folder"))
        self.add_cancel()
        go = self.add_button(verb, self._go, Role.AcceptRole, "primary")
        go.setEnabled(False)
        self.send.textChanged.connect(lambda text: go.setEnabled(bool(text.strip())))
        self.lay_out(
            Label(text),
            self._field(self.send, self.tr("Hashes and times under random IDs.")),
            self._field(self.private, self.tr("Optional. The file name for each ID.")),
            width=600,
        )

    def start(self, send: str, private: str | None) -> None:
        raise NotImplementedError

    def _go(self) -> None:
        self.start(self.send.text().strip(), self.private.text().strip() or None)

    def _field(self, field: QLineEdit, note: str) -> Part:
        def take(folder: Path) -> None:
            field.setText(str(folder))

        name = field.accessibleName()
        choose = button(self.tr("Choose…"), partial(choose_folder, self, name, take))
        choose.setAccessibleName(self.tr("Choose: {0}").format(name))
        return column(Label(name, bold=True), row(field, choose), Label(note, "muted"), spacing=4)

    def _finish(self, title: str, *sentences: str) -> None:
        self.accept()
        Notice(self.parentWidget(), title, " ".join(filter(None, sentences))).open()


class ExportDialog(_FoldersDialog):
    """Asks for a send folder and a private one, and exports the library's fingerprints to them."""

    def __init__(self, parent: QWidget, library: OpenLibrary) -> None:
        text = self.tr("The send folder can be shared: it holds no name, path or picture. Keep the private one.")
        super().__init__(parent, self.tr("Export fingerprints"), text, self.tr("Export"))
        self._library = library

    def start(self, send: str, private: str | None) -> None:
        work = partial(export_fingerprints, self._library.core, send=send, private=private)
        Working(self, self._library, self.windowTitle()).run(work, self._tell)

    def _tell(self, exported: Exported) -> None:
        self._finish(
            self.tr("Exported"),
            self.tr("Videos written: {0}.").format(figures.number(exported.written)),
            self.tr("Already there: {0}.").format(figures.number(exported.already_there)),
        )


class ImportDialog(_FoldersDialog):
    """Asks for a send folder and a private one, and imports their fingerprints."""

    def __init__(self, parent: QWidget, library: OpenLibrary) -> None:
        text = self.tr("Imported videos have no file. They match as similar, and never count as the file that stays.")
        super().__init__(parent, self.tr("Import fingerprints"), text, self.tr("Import"))
        self._library = library

    def start(self, send: str, private: str | None) -> None:
        work = partial(import_fingerprints, self._library.core, send=send, private=private)
        Working(self, self._library, self.windowTitle()).run(work, self._tell)

    def _tell(self, imported: Imported) -> None:
        unnamed = self.tr("Not in the private table, so known by their IDs: {0}.")
        self._finish(
            self.tr("Imported"),
            self.tr("Videos added: {0}.").format(figures.number(imported.added)),
            self.tr("Already there: {0}.").format(figures.number(imported.already_there)),
            self.tr("New matches: {0}.").format(figures.number(imported.matches)),
            unnamed.format(figures.number(imported.unnamed)) if imported.unnamed else "",
        )
