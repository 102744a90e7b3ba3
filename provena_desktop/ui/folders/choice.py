"""Asking which two folders to compare."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.widgets.controls import Label, button, column, row, text_field


class CompareDialog(Dialog):
    """Takes any two folders, typed or chosen."""

    def __init__(self, parent: QWidget, chosen: Callable[[Path, Path], object]) -> None:
        super().__init__(parent, self.tr("Compare two folders"))
        self.fields = [
            text_field(self.tr("Is everything in this folder…"), hint=self.tr("A card, or an old backup")),
            text_field(self.tr("…also in this one?"), hint=self.tr("Your archive")),
        ]
        self.add_cancel()
        self._go = self.add_button(self.tr("Compare"), self.accept, Role.AcceptRole, "primary")
        self.accepted.connect(lambda: chosen(*(Path(field.text()).expanduser() for field in self.fields)))
        parts = []
        for field in self.fields:
            field.textChanged.connect(self._enable)
            choose = button(self.tr("Choose…"), partial(self._choose, field))
            parts.append(column(Label(field.accessibleName()), row(field, choose, grow=field), spacing=4))
        note = self.tr(
            "Every file counts, of any type and under any name. Neither folder is changed or added to the library."
        )
        self.lay_out(*parts, Label(note, "muted"), width=600)
        self._enable()
        self.fields[0].setFocus()

    def _choose(self, field: QLineEdit) -> None:
        choose_folder(self, self.tr("Choose a folder"), lambda folder: field.setText(str(folder)))

    def _enable(self) -> None:
        self._go.setEnabled(all(field.text() for field in self.fields))
