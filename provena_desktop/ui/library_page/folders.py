"""The folders that the library follows."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QPlainTextEdit, QWidget

from provena_desktop.library import following
from provena_desktop.library.library import Library
from provena_desktop.model.files import Folder
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Dialog, Question, Role
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import STRETCH, Label, Line, button, button_for, column, form, row
from provena_desktop.ui.widgets.media_choice import MediaChoice
from provena_desktop.ui.widgets.rows import Column, Table


class Folders(QWidget):
    """The table of followed folders, with the buttons that manage them."""

    def __init__(self, library: OpenLibrary, add_folder: QAction) -> None:
        super().__init__()
        self._library = library
        self.table: Table[Folder] = Table(
            self.tr("Folders"),
            [
                Column(self.tr("Folder"), lambda folder: str(folder.path)),
                Column(self.tr("State"), self._state, 110, warns=lambda folder: not folder.online),
                Column(self.tr("Protection"), lambda folder: self.tr("Protected") if folder.is_protected else "–", 120),
                Column(self.tr("Leaves out"), lambda folder: ", ".join(folder.exclusions) or "–", 200),
                Column(self.tr("Minimum length"), self._minimum, 140),
                Column(self.tr("Read for"), lambda folder: ", ".join(map(words.medium, folder.media)), 230),
            ],
            self.tr("No folders yet. Add one, or drop one here."),
        )
        self.protect = button("", self._toggle_protection)
        self.options = button(self.tr("Options…"), self._edit)
        self.relink = button(self.tr("Relink…"), self._relink)
        self.relink.setToolTip(self.tr("For a drive that is back under another path. Nothing is decoded again."))
        self.remove = button(self.tr("Remove…"), self._remove)
        self._tools = self.protect, self.options, self.relink, self.remove
        title = Line(self.tr("Folders"), scale=1.35, bold=True)
        self.setLayout(column(row(title, STRETCH, button_for(add_folder), *self._tools, spacing=6), self.table))
        self.table.activated.connect(self._edit)
        self.table.selectionModel().currentChanged.connect(self._refresh_tools)
        library.reloaded.connect(self._reload)
        self._reload()

    def _state(self, folder: Folder) -> str:
        return self.tr("Online") if folder.online else self.tr("Offline")

    def _minimum(self, folder: Folder) -> str:
        return figures.duration(folder.minimum_seconds) if folder.minimum_seconds else "–"

    def _reload(self) -> None:
        self.table.show_items(self._library.folders)
        self.table.fit_rows(min(max(len(self.table.items), 2), 6))
        self._refresh_tools()

    def _refresh_tools(self) -> None:
        folder = self.table.current
        for tool in self._tools:
            tool.setEnabled(folder is not None)
        self.protect.setText(self.tr("Unprotect") if folder and folder.is_protected else self.tr("Protect"))

    def _toggle_protection(self) -> None:
        if folder := self.table.current:
            self._library.protect(folder.path, not folder.is_protected)

    def _edit(self) -> None:
        if folder := self.table.current:
            FolderOptions(self, self._library, folder).open()

    def _relink(self) -> None:
        if folder := self.table.current:
            choose_folder(self, self.tr("Where is the folder now?"), partial(self._relink_to, folder))

    def _relink_to(self, folder: Folder, path: Path) -> None:
        self._library.change(lambda core: following.relink_folder(core, folder.path, path), needs_scan=True)

    def _remove(self) -> None:
        if folder := self.table.current:
            text = self.tr("The library forgets the files in {0}, and their marks. Nothing on disk changes.")
            remove = partial(following.remove_folder, path=folder.path)
            answers = {self.tr("Remove from the library"): lambda: self._library.change(remove, needs_scan=True)}
            Question(self, self.tr("Remove this folder?"), text.format(figures.plain(folder.path)), answers).open()


class FolderOptions(Dialog):
    """The dialog for one folder's options, such as its exclusions and minimum length."""

    def __init__(self, parent: QWidget, library: OpenLibrary, folder: Folder) -> None:
        super().__init__(parent, self.tr("Folder options"))
        self._library, self._folder = library, folder
        self.media = MediaChoice(folder.media)
        self.exclusions = QPlainTextEdit("\n".join(folder.exclusions), tabChangesFocus=True)
        self.exclusions.setPlaceholderText("*.tmp.mp4")
        self.minimum = QDoubleSpinBox(decimals=1, maximum=86_400, value=folder.minimum_seconds, suffix=self.tr(" s"))
        self.minimum.setSpecialValueText(self.tr("None"))
        self.by_content = QCheckBox(self.tr("Look inside files that are not named as media"))
        self.by_content.setChecked(folder.by_content)
        self.add_cancel()
        self.save = self.add_button(self.tr("Save"), self._save, Role.AcceptRole, "primary")
        note = Label(self.tr("One pattern a line, for a file's or a folder's name. * stands for anything."), "muted")
        fields = form({self.tr("Leave out"): self.exclusions, self.tr("Minimum length"): self.minimum})
        self.media.changed.connect(self.save.setEnabled)
        media = form({self.tr("Look for"): self.media})
        self.lay_out(Line(str(folder.path)), media, note, fields, self.by_content, width=560, height=420)

    def _save(self) -> None:
        patterns = tuple(filter(None, map(str.strip, self.exclusions.toPlainText().splitlines())))
        folder = self._folder._replace(
            exclusions=patterns, minimum_seconds=self.minimum.value(), by_content=self.by_content.isChecked()
        )
        media = self.media.chosen

        def save(core: Library) -> None:
            following.save_folder(core, folder)
            if media != folder.media:
                following.set_media(core, [folder.path], media)

        self._library.change(save, needs_scan=True)
        self.accept()
