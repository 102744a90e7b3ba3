"""A list of choices whose last is a folder that the user picks."""

from collections.abc import Mapping
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.text import figures

Value = TypeVar("Value")


class FolderChoice(QComboBox, Generic[Value]):
    """`asking` is the entry that opens a folder chooser, and `chosen` the template of the entry that it then adds."""

    changed = Signal()

    def __init__(self, name: str, choices: Mapping[Value, str], asking: str, chosen: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(24)
        self.addItems([*choices.values(), asking])
        self._values: list[Value | Path] = list(choices)
        self._chosen = chosen
        self.value = self._values[0]
        self.activated.connect(self._activate)

    def choose(self, value: Value | Path) -> None:
        if isinstance(value, Path) and value not in self._values:
            self.insertItem(len(self._values), self._chosen.format(figures.plain(value.name or value)))
            self._values.append(value)
        self.value = value
        self.setCurrentIndex(self._values.index(value))
        self.setToolTip(figures.tooltip(str(value)) if isinstance(value, Path) else "")
        self.changed.emit()

    def _activate(self, place: int) -> None:
        if place < len(self._values):
            self.choose(self._values[place])
        else:
            self.setCurrentIndex(self._values.index(self.value))
            choose_folder(self, self.itemText(place), self.choose)
