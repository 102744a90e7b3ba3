"""The question before a quarantine is emptied."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from provena_desktop.library.apply.emptying import Emptied
from provena_desktop.model.history import Move
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label
from provena_desktop.ui.widgets.rows import Column, Table


class EmptyDialog(Dialog):
    """Lists what emptying the quarantine would delete or hold, and asks before deleting."""

    def __init__(self, parent: QWidget, trial: Emptied, delete: Callable[[], None]) -> None:
        super().__init__(parent, self.tr("Empty the quarantine?"))
        self.table: Table[Move] = Table(
            self.tr("Quarantined files"),
            [
                Column(self.tr("Name"), lambda move: move.source.name, 260, lambda move: [str(move.target)]),
                Column(self.tr("Size"), lambda move: figures.size(move.size), 100),
                Column(self.tr("What happens"), self._fate, warns=lambda move: bool(move.note)),
            ],
        )
        self.table.show_items([*trial.held, *trial.deleted])
        count, size = figures.files(len(trial.deleted)), figures.size(sum(move.size for move in trial.deleted))
        text = self.tr("The files that stayed have been checked again. Deleting {0} frees {1}, and cannot be undone.")
        cancel = self.add_cancel()
        confirm = self.add_button(self.tr("&Delete {0} for good").format(count), self.accept, Role.AcceptRole, "danger")
        confirm.setEnabled(bool(trial.deleted))
        confirm.clicked.connect(lambda: delete())
        self.lay_out(Label(text.format(count, size)), self.table, width=860, height=440, grow=self.table)
        cancel.setFocus()

    def _fate(self, move: Move) -> str:
        return self.tr("Stays: {0}").format(words.said(move.note)) if move.note else self.tr("Will be deleted")
