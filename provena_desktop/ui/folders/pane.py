"""One of the two folders that are compared."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from provena_desktop.model.files import Decision
from provena_desktop.ui.folders.tree import Tree
from provena_desktop.ui.folders.tree_view import TreeView
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, Line, button, column, row, set_look


class Pane(QFrame):
    """A folder's name, its Keep and Drop buttons, and its tree."""

    mark_wanted = Signal(object)
    """With a decision, or None to clear the mark."""
    copy_wanted = Signal()

    def __init__(self, library: OpenLibrary, name: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self._library = library
        self.folder: Path | None = None
        self._title, self._place, self._total = Line(scale=1.15, bold=True), Line(look="muted"), Line(look="muted")
        self.tree, self._note = TreeView(name), Label(look="muted")
        self._note.setFixedHeight(2 * self.fontMetrics().lineSpacing())
        self.marks = {each: button("", partial(self._toggle, each)) for each in Decision}
        self.copy = button("", self.copy_wanted.emit)
        top = row(self._title, *self.marks.values(), spacing=6, grow=self._title)
        head = column(top, self._place, spacing=2, margins=(12, 0))
        foot = column(self._note, row(self._total, self.copy, grow=self._total), spacing=2, margins=(12, 0))
        self.setLayout(column(head, self.tree, foot, margins=(2, 10), grow=self.tree))
        self.tree.selectionModel().currentChanged.connect(self._explain_current)
        library.reloaded.connect(self._show_mark)

    def show_folder(self, folder: Path, name: str, tree: Tree | None = None) -> None:
        """Without a tree, it is not compared yet."""
        self.folder = folder
        self._title.setText(name)
        self._place.setText(self._library.short_path(folder))
        self._place.setToolTip(figures.tooltip(str(folder)))
        self.tree.show_tree(tree)
        self._total.setText(figures.joined(figures.files(tree.top.files), figures.size(tree.top.size)) if tree else "")
        self.copy.setText(self.tr("Copy {0} across…").format(figures.files(tree.top.only_here if tree else 0)))
        self.copy.setEnabled(bool(tree and tree.top.only_here))
        if not self.copy.isEnabled():
            self.copy.setText(self.tr("Nothing to copy across"))
        for each in self.marks.values():
            each.setEnabled(tree is not None)
        self._show_mark()
        self._explain_current()

    @property
    def _decision(self) -> Decision | None:
        return self._library.folder_marks.get(self.folder) if self.folder else None

    def _toggle(self, decision: Decision) -> None:
        self.mark_wanted.emit(None if decision is self._decision else decision)

    def _show_mark(self) -> None:
        for decision, text, sign, look in (
            (Decision.KEEP, self.tr("Keep folder"), "✓", "good"),
            (Decision.DROP, self.tr("Drop folder"), "✕", "danger"),
        ):
            is_down = decision is self._decision
            self.marks[decision].setText(f"{sign} {text}" if is_down else text)
            set_look(self.marks[decision], look if is_down else "")

    def _explain_current(self) -> None:
        row = self.tree.current.row if self.tree.current else None
        place = self._library.short_path(row.other) if row and row.other and row.is_held else ""
        other = self.tr("In the other folder: {0}").format(place) if place else ""
        note = words.said(row.note) if row else ""
        self._note.setText(figures.joined(other, note[:1].upper() + note[1:]))
