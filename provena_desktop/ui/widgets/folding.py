"""One row for the many files of a dropped folder, in a table that also has rows for single files."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from provena_desktop.ui.widgets.rows import Column, Item, Table


@dataclass(eq=False)
class Fold(Generic[Item]):
    """The items of one folder that fare alike."""

    folder: Path
    items: list[Item] = field(default_factory=list)
    is_open: bool = False
    cells: Sequence[str] = ()


class FoldingTable(Table[Item | Fold[Item]]):
    """A click on a folder's row, or the right and left arrows, show and hide its files."""

    def __init__(
        self, name: str, columns: Sequence[Column[Item]], sum_up: Callable[[Path, Sequence[Item]], Sequence[str]]
    ) -> None:
        """`sum_up` gives a folder's cells, but for the first, which has its name."""
        super().__init__(name, [_with_folds(column, place) for place, column in enumerate(columns)])
        self.setTextElideMode(Qt.TextElideMode.ElideRight)  # folders differ at their start
        self._sum_up = sum_up
        self._rows: list[Item | Fold[Item]] = []

    @property
    def current_item(self) -> Item | None:
        current = self.current
        return None if isinstance(current, Fold) else current

    @property
    def selected_items(self) -> list[Item]:
        """Without those that only their folder's row stands for."""
        return [row for row in self.selected if not isinstance(row, Fold)]

    def show_folded(self, items: Iterable[Item], folder_of: Callable[[Item], Path | None]) -> None:
        """Each folder's row stands where its first item would."""
        opened = {row.folder for row in self._rows if isinstance(row, Fold) and row.is_open}
        self._rows, folds = [], dict[Path, Fold[Item]]()
        for item in items:
            if (folder := folder_of(item)) is None:
                self._rows.append(item)
                continue
            if folder not in folds:
                self._rows.append(folds.setdefault(folder, Fold(folder, is_open=folder in opened)))
            folds[folder].items.append(item)
        for fold in folds.values():
            fold.cells = self._sum_up(fold.folder, fold.items)
        self._list(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and isinstance(fold := self.current, Fold):
            fold.is_open = event.key() == Qt.Key.Key_Right
            self._list(self.row)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self.indexAt(event.position().toPoint()).column() == 0 and isinstance(fold := self.current, Fold):
            fold.is_open = not fold.is_open
            self._list(self.row)

    def _list(self, place: int) -> None:
        rows: list[Item | Fold[Item]] = []
        for row in self._rows:
            rows += [row, *row.items] if isinstance(row, Fold) and row.is_open else [row]
        self.show_items(rows, place)


def _with_folds(column: Column[Item], place: int) -> Column[Item | Fold[Item]]:
    def text(row: Item | Fold[Item]) -> str:
        if not isinstance(row, Fold):
            return column.text(row)
        return row.cells[place - 1] if place else f"{'▾' if row.is_open else '▸'} {row.folder.name}"

    def tip(row: Item | Fold[Item]) -> Sequence[str]:
        if isinstance(row, Fold):
            return [text(row) if place else str(row.folder)]
        return column.tip(row) if column.tip else [text(row)]

    def warns(row: Item | Fold[Item]) -> bool:
        return column.warns is not None and column.warns(row.items[0] if isinstance(row, Fold) else row)

    return Column(column.title, text, column.width, tip, warns)
