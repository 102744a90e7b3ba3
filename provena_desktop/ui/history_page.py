"""The History page: each applied batch, undoing it, and emptying the quarantine."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.jobs.job import Job
from provena_desktop.library.apply import applying, emptying, history
from provena_desktop.model.history import Batch, BatchState, Move, MoveState
from provena_desktop.model.places.entries import Form
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Question
from provena_desktop.ui.dialogs.empty import EmptyDialog
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import fates, figures, move_words, words
from provena_desktop.ui.widgets.controls import Line, button, column, row, set_look
from provena_desktop.ui.widgets.folding import Fold, FoldingTable
from provena_desktop.ui.widgets.rows import Column, Table


class HistoryPage(QWidget):
    """The page that lists applied batches, undoes them, and empties the quarantine."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library, self._can_empty = library, False
        self.batches: Table[Batch] = Table(
            self.tr("Batches"),
            [
                Column(self.tr("When"), lambda batch: figures.moment(batch.time), 200),
                Column(self.tr("State"), self._state, 180, warns=lambda batch: batch in library.summary.interrupted),
                Column(self.tr("Moved"), self._moved, 420),
                Column(self.tr("Held"), lambda batch: _amount(batch.having(MoveState.HELD))),
            ],
            self.tr("Nothing has been applied yet. Each batch of moves is listed here, and can be undone."),
        )
        self.moves: FoldingTable[Move] = FoldingTable(
            self.tr("Files of the batch"),
            [
                Column(self.tr("Name"), lambda move: move.source.name, 200, _own_path),
                Column(self.tr("Folder"), lambda move: fates.own_folder(move.source, move.kept), 190, _own_path),
                Column(self.tr("Size"), lambda move: figures.size(move.size), 80),
                Column(self.tr("Keeper"), lambda move: fates.names(move.kept), 200, _kept_paths),
                Column(
                    self.tr("Keeper's folder"),
                    lambda move: fates.keepers_folders(move.source, move.kept),
                    190,
                    _kept_paths,
                ),
                Column(
                    self.tr("Now"), move_words.whereabouts, tip=_whereabouts_in_full, warns=lambda move: bool(move.note)
                ),
            ],
            self._sum_up,
        )
        self._listed: Sequence[Move] = ()
        self.moves.setSelectionMode(Table.SelectionMode.SingleSelection)
        self._put_file_back = button(self.tr("&Put this file back"), self._undo_file)
        self.outcome = Line(look="muted")
        self._undo = button(self.tr("&Undo this batch"), lambda: self.undo(self.batches.items[self.batches.row]))
        self._finish = button(self.tr("Finish"), lambda: self.finish(self.batches.items[self.batches.row]))
        self._empty = button(self.tr("Empty the quarantine…"), self._check_quarantine)
        choose = partial(choose_folder, self, self.tr("Choose a quarantine folder"), self.restore)
        self._restore = restore = button(self.tr("Restore a folder…"), choose)
        restore.setToolTip(self.tr("Puts back a quarantine that is not listed here, as after a library was lost"))
        self._reveal = button(self.tr("Show the folder"), self._open_folder)
        title, subtitle = (Line(text, scale=1.35, bold=True) for text in (self.tr("History"), self.tr("Files")))
        top = row(
            title, self.outcome, row(self._finish, self._undo, self._empty, restore), spacing=16, grow=self.outcome
        )
        lower = column(row(subtitle, self._put_file_back, self._reveal, grow=subtitle), self.moves)
        self.setLayout(column(column(top, self.batches), lower, spacing=20, margins=(22, 16), grow=lower))
        self.batches.selectionModel().currentChanged.connect(self._show_batch)
        self.moves.activated.connect(self._open_folder)
        self.moves.selectionModel().currentChanged.connect(self._enable)
        library.applier.changed.connect(self._enable)
        library.reloaded.connect(self._reload)
        self._reload()

    def undo(self, batch: Batch) -> None:
        self._take_back(partial(history.undo, self._library.core, batch=batch))

    def _undo_file(self) -> None:
        if move := self._chosen_drop():
            self._take_back(partial(history.undo_file, self._library.core, move=move))

    def _chosen_drop(self) -> Move | None:
        """The move of the dropped clip that the current row belongs to, if that can be put back."""
        batch, move = self.batches.current, self.moves.current_item
        if not (batch and move) or batch.state is BatchState.INTERRUPTED:
            return None
        clip = next((each for each in batch.moves if each.id == (move.takes_name_of or move.companion_of)), move)
        return next(filter(batch.can_put_back, (clip, move)), None)

    def _take_back(self, work: Callable[[Job], history.Undone]) -> None:
        def tell(undone: history.Undone) -> None:
            left = self.tr("{0} could not be put back; the list says why.").format(figures.files(len(undone.left)))
            self._say(self._put_back(undone), left if undone.left else "")

        self._library.applier.forget_outcome()
        Working(self.window(), self._library, self.tr("Putting files back")).move_files(work, tell)

    def restore(self, folder: Path, to: Path | None = None) -> None:
        """Puts back a quarantine folder, which this library need not know."""

        def tell(undone: history.Undone) -> None:
            self._say(self._put_back(undone))
            self._library.scan_needed.emit()
            if undone.left:
                first, count = undone.left[0], figures.files(len(undone.left))
                text = self.tr("{0} stayed in the quarantine, such as {1}: {2}.")
                text = text.format(count, figures.plain(first.source), words.said(first.note))
                choose = partial(choose_folder, self, self.tr("Where should they go?"), partial(self.restore, folder))
                Question(self, self.tr("Put them elsewhere?"), text, {self.tr("Choose a folder…"): choose}).open()

        work = partial(history.restore_quarantine, self._library.core, folder=folder, to=to)
        Working(self.window(), self._library, self.tr("Putting files back")).move_files(work, tell)

    def _put_back(self, undone: history.Undone) -> str:
        return self.tr("Put back {0}.").format(figures.files(len(_without_litter(undone.restored))))

    def finish(self, batch: Batch) -> None:
        if batch.is_being_undone:
            self.undo(batch)
            return

        def tell(applied: applying.Applied) -> None:
            held = self.tr("{0} stayed; the list says why.").format(figures.files(len(applied.held)))
            self._say(move_words.applied(applied), held if applied.held else "")

        work = partial(applying.finish, self._library.core, batch=batch)
        Working(self.window(), self._library, self.tr("Checking and moving")).move_files(work, tell)

    def showEvent(self, event: QShowEvent) -> None:
        self.outcome.setText("")
        self.batches.setFocus()

    def _say(self, text: str, warning: str = "") -> None:
        self._library.history_wanted.emit()
        self.outcome.setText(f"{text} {warning}")
        set_look(self.outcome, "warning" if warning else "")

    def _reload(self) -> None:
        batches, is_new = self._library.summary.batches, len(self._library.summary.batches) != len(self.batches.items)
        if batches != self.batches.items:
            self.batches.show_items(batches, 0 if is_new else None)
        self.batches.fit_rows(min(max(len(batches), 3), 6))
        self._can_empty = any(move.is_quarantined for each in batches for move in each.moves)
        self._show_batch()

    def _show_batch(self) -> None:
        batch = self.batches.current
        moves = sorted((*batch.moves, *batch.renames), key=_order) if batch else []
        if moves != self._listed:
            self._listed, current = moves, self.moves.current_item
            self.moves.show_folded(moves, lambda move: None if move.note else move.folder)
            ids = [None if isinstance(row, Fold) else row.id for row in self.moves.items]
            self.moves.go_to(ids.index(current.id) if current and current.id in ids else 0)
        self._finish.setVisible(batch in self._library.summary.interrupted)
        self._reveal.setEnabled(bool(moves))
        self._enable()

    def _moved(self, batch: Batch) -> str:
        moved = batch.moved
        folders = {move.folder for move in (*moved, *batch.structure)}
        names = sorted(figures.plain(folder.name) for folder in folders if folder)
        return figures.joined(
            _amount(moved),
            self.tr("from {0}").format(", ".join(names)) if names else "",
            self.tr("links left in place") if any(move.link for move in moved) else "",
        )

    def _sum_up(self, folder: Path, moves: Sequence[Move]) -> list[str]:
        kept = (str(path) for move in moves for path in move.kept)
        alike = defaultdict(list)
        for move in _without_litter(moves) or moves:
            alike[move.state, move.in_trash, move.link, move.target is None].append(move)
        places = (figures.joined(figures.files(len(each)), move_words.whereabouts(each[0])) for each in alike.values())
        return [*fates.folder_cells(folder, sum(move.size for move in moves), kept), "; ".join(places)]

    def _enable(self) -> None:
        batch, is_free = self.batches.current, not self._library.applier.is_running
        for command, can in (
            (self._undo, is_free and batch is not None and batch.state in (BatchState.APPLIED, BatchState.INTERRUPTED)),
            (self._put_file_back, is_free and self._chosen_drop() is not None),
            (self._empty, is_free and self._can_empty),
            (self._finish, is_free),
        ):
            command.setEnabled(can)
            command.setToolTip("" if is_free else self.tr("Wait for the apply to end, or cancel it"))
        self._restore.setEnabled(is_free)

    def _state(self, batch: Batch) -> str:
        is_running = batch not in self._library.summary.interrupted and batch.state is BatchState.INTERRUPTED
        return self.tr("In progress") if is_running else move_words.batch_state(batch)

    def _open_folder(self) -> None:
        row = self.moves.current
        if move := row.items[0] if isinstance(row, Fold) else row:
            desktop.open_path((move.target if move.target and move.state is MoveState.MOVED else move.source).parent)

    def _check_quarantine(self) -> None:
        def ask(trial: emptying.Emptied) -> None:
            EmptyDialog(self, trial, partial(self._delete, trial.deleted)).open()

        work = partial(emptying.empty_quarantine, self._library.core)
        Working(self.window(), self._library, self.tr("Checking the files that stayed")).run(work, ask)

    def _delete(self, moves: Sequence[Move]) -> None:
        def tell(emptied: emptying.Emptied) -> None:
            held = self.tr("{0} failed the last check, and stayed.").format(figures.files(len(emptied.held)))
            self._say(self.tr("Deleted {0}.").format(figures.files(len(emptied.deleted))), held if emptied.held else "")

        work = partial(emptying.empty_quarantine, self._library.core, delete={move.id for move in moves})
        Working(self.window(), self._library, self.tr("Emptying the quarantine")).run(work, tell)


def _order(move: Move) -> tuple[bool, int, int]:
    """Those with a note first. Companions and a renamed keeper follow their clip."""
    return not move.note, move.takes_name_of or move.companion_of or move.id, move.id


def _own_path(move: Move) -> list[str]:
    return [str(move.source)]


def _kept_paths(move: Move) -> list[str]:
    return list(map(str, move.kept))


def _without_litter(moves: Sequence[Move]) -> list[Move]:
    """The plan did not count it either."""
    return [move for move in moves if move.form is not Form.LITTER]


def _amount(moves: Sequence[Move]) -> str:
    moves = _without_litter(moves)
    return figures.joined(figures.files(len(moves)), figures.size(sum(move.size for move in moves))) if moves else "–"


def _whereabouts_in_full(move: Move) -> list[str]:
    return [move_words.whereabouts(move), str(move.target or "") if move.state is MoveState.MOVED else ""]
