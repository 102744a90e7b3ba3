"""A group's details in the user's words, as a Qt model."""

import re
from collections import Counter
from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QCoreApplication, QModelIndex, QObject, Qt

from provena_desktop.library.review.detail_entries import CODEC, FOLDER, SIZE
from provena_desktop.library.review.details import Row
from provena_desktop.model.files import File
from provena_desktop.model.parts import CAPTURE_TIME
from provena_desktop.ui.text import figures, format_words, words
from provena_desktop.ui.text.paths import told_apart
from provena_desktop.ui.widgets.rows import Index

translate = QCoreApplication.translate

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole
_TICK = "✓ "


def row_name(row: Row) -> str:
    name = words.said(row.name)
    return name[:1].upper() + name[1:]


class DetailsModel(QAbstractTableModel):
    """A column for each file, and a row for each detail."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.files: Sequence[File] = ()
        self.rows: Sequence[Row] = ()
        self.names: dict[str, str] = {}
        self._folders: list[str] = []
        self._sizes: list[str] = []

    def replace(self, files: Sequence[File], rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.files, self.rows = files, rows
        folders = told_apart(file.path.parent for file in files)
        self._folders = [folders[file.path.parent] for file in files]
        rounded = {file.stamp.size: figures.size(file.stamp.size) for file in files}
        uses, exact = Counter(rounded.values()), translate("details", "{0} bytes")
        for size, text in rounded.items():
            rounded[size] = text if uses[text] == 1 else exact.format(figures.number(size))
        self._sizes = [rounded[file.stamp.size] for file in files]
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.files)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        row, place = self.rows[index.row()], index.column()
        if role == _Role.DisplayRole:
            return _TICK * (place in row.better) + self._text(row, place)
        if role in (_Role.ToolTipRole, _Role.AccessibleDescriptionRole):
            text = row.values[place] if row.name == FOLDER else self._text(row, place)
            note = translate("details", "Better than in another file") if place in row.better else ""
            if not row.is_same and len(set(row.values)) == 1:
                note = translate("details", "The contents differ")
            return figures.tooltip(*wrap(text, 90), note) if role == _Role.ToolTipRole else note
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_file = orientation is Qt.Orientation.Horizontal
        if section >= len(self.files if is_file else self.rows):
            return None
        if role == _Role.DisplayRole:
            return self.names.get(words.name(self.files[section])) if is_file else row_name(self.rows[section])
        if role == _Role.ToolTipRole:
            return figures.tooltip(self.files[section].name if is_file else row_name(self.rows[section]))
        return None

    def _text(self, row: Row, place: int) -> str:
        if not (value := row.values[place]):
            return translate("details", "not known") if place in row.unknown else "–"
        if row.name in (FOLDER, SIZE):
            return (self._folders if row.name == FOLDER else self._sizes)[place]
        if row.name == CAPTURE_TIME:
            return re.sub(r"\.0+(?!\d)", "", words.said(value)).replace("T", " ").replace("Z", " UTC")
        return format_words.codec(value) if row.name == CODEC else words.said(value)
