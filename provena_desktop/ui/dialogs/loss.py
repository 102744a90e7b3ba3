"""Seeing what one file would take with it, and confirming that loss or keeping the file."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from provena_desktop.model.content import Content
from provena_desktop.model.rules.loss_wording import Clause, clauses
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.dialogs.file_loss import FileLoss
from provena_desktop.ui.review.views import views_of
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import move_words, words
from provena_desktop.ui.widgets.controls import Label, Line, button, row
from provena_desktop.ui.widgets.rows import Column, Table


class LossDialog(Dialog):
    """Shows what a dropped file would lose, so that the user can confirm the loss or keep the file."""

    def __init__(
        self,
        parent: QWidget,
        library: OpenLibrary,
        drop: Drop,
        contents: Mapping[int, Content],
        confirm: Callable[[], None],
        keep: Callable[[], None],
    ) -> None:
        super().__init__(parent, self.tr("What would be lost"))
        sides = self.tr("A is marked drop. B stays.") if drop.kept else self.tr("No file that stays holds any of it.")
        own = contents.get(drop.file.content or 0, Content(0, ""))
        captions = Line(words.name(drop.file), bold=True), Line(sides, "muted")
        is_shown = drop.file.content in contents and all(matches for _, matches in drop.kept)
        view = views_of(drop.file, own).loss if is_shown else None
        self.shown = view(library, drop, own.facts, contents, captions) if view else FileLoss(drop, captions)
        self.finished.connect(self.shown.stop)
        lost, self._place = clauses(drop.losses), 0
        self._next = button(self.tr("&Next place"), lambda: self._show_loss(self._place + 1))
        self.losses: Table[Clause] = Table(self.tr("Losses"), [Column("", move_words.loss)])
        self.losses.horizontalHeader().hide()
        self.losses.fit_rows(min(len(lost), 3))
        self.losses.addActions(self.shown.list_keys)
        self.losses.selectionModel().currentChanged.connect(lambda: self._show_loss(0))
        self.add_cancel(self.tr("Decide later"))
        self.keep = self.add_button(self.tr("&Keep this file"), self.accept, Role.AcceptRole)
        self.confirm = self.add_button(self.tr("&Lose this and drop the file"), self.accept, Role.AcceptRole, "danger")
        self.keep.clicked.connect(lambda: keep())
        self.confirm.clicked.connect(lambda: confirm())
        caption = Label(self.tr("Dropping A loses:"), "warning", bold=True)
        parts = self.shown, row(caption, self._next, grow=caption), self.losses
        self.lay_out(*parts, width=1040 if view else 760, height=640 if view else 360, grow=self.shown)
        self.losses.show_items(lost)
        self.losses.setFocus()

    def _show_loss(self, place: int) -> None:
        if (clause := self.losses.current) is None:
            return
        self._place, loss = place, clause.losses[place % len(clause.losses)]
        self._next.setVisible(len(clause.losses) > 1 and loss.span.seconds > 0)
        self.shown.show_loss(loss)
