"""The library as the window sees it: a snapshot that is renewed off the window's thread whenever it changes."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from provena_desktop.exchange.tables import save
from provena_desktop.jobs.job import Job
from provena_desktop.kinds import EVERY_MEDIUM
from provena_desktop.library import following
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library, Review
from provena_desktop.library.reports.tables import decision_table
from provena_desktop.library.review.explaining import Explained, explain_files
from provena_desktop.model.advice.opinions import Opinions
from provena_desktop.model.files import Decision, File, Folder, Mark, Status
from provena_desktop.model.inventory import ContentPair, Inventory
from provena_desktop.model.places.projects import Uses
from provena_desktop.model.rules.dossier import Dossier
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.settings import Settings
from provena_desktop.ui.state.applier import Applier
from provena_desktop.ui.state.loader import Loader
from provena_desktop.ui.state.outlook import Forecast, Outlook
from provena_desktop.ui.state.snapshot import Head, Snapshot, Summary
from provena_desktop.ui.state.tasks import Pool
from provena_desktop.ui.state.thumbnails import Thumbnails
from provena_desktop.ui.text import figures

MarkChanges = Mapping[int, Mark | None]
_Answer = TypeVar("_Answer")


class _Step(QUndoCommand):
    def __init__(self, text: str, do: Callable[[], None], undo: Callable[[], None]) -> None:
        super().__init__(text)
        self._do, self._undo = do, undo

    def redo(self) -> None:
        self._do()

    def undo(self) -> None:
        self._undo()


class OpenLibrary(QObject):
    """The window's snapshot of a library, which signals when it has changed."""

    head_loaded = Signal()
    """The first groups of a large library can be shown. `reloaded` follows, with all of them."""
    reloaded = Signal()
    marks_changed = Signal()
    outlook_changed = Signal()
    scan_needed = Signal()
    releasing_files = Signal()
    """Files are about to be moved, so whatever has one open must close it."""
    history_wanted = Signal()
    closing = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, core: Library) -> None:
        super().__init__(parent)
        self.path = core.path
        self.core = core
        """For work in a pool. The window's thread must not call it."""
        self.review = Review(nothing := Inventory((), (), ()), Ranking(nothing), [], {}, is_whole=False)
        """Empty until the whole library is loaded, so that nothing takes a part for the whole."""
        self.to_list = self.review
        """The same, but before that the head of the list."""
        self.gatherer = Gatherer(core, nothing, KEEPER_RULES)
        """Of the inventory of `to_list`. For work in a pool."""
        self.marks: Marks = {}
        """Newer than the review's own."""
        self.folders: Sequence[Folder] = ()
        self.folder_marks: Mapping[Path, Decision] = {}
        self.uses = Uses()
        self.settings = Settings()
        self.opinions: Opinions = {}
        self.summary = Summary()
        self.is_loaded = False
        self.undo_stack = QUndoStack(self)
        self.quick, self.background = Pool(self, "listing"), Pool(self, "background", 3)
        self._saving = Pool(self, "saving")
        self.thumbnails = Thumbnails(self, core.thumbnail)
        self._forecast = Forecast(self, self.background)
        self._loader = Loader(self, core, self._saving, lambda: self._forecast.is_summing or not self.quick.is_idle)
        self.decoding = Pool(self, "photos", 2)
        """For the viewers of photos. A decode cannot be stopped, so a dialog with a pool of its own would hang."""
        self._pools = (
            self._forecast.pool,
            self._saving,
            self._loader.pool,
            self.quick,
            self.background,
            self.thumbnails.pool,
            self.decoding,
        )
        self.applier = Applier(self, core)
        for part in *self._pools, self.applier.pool, self._forecast, self._loader:
            part.failed.connect(self.failed)
        self.applier.ended.connect(self.reload)
        self._forecast.changed.connect(self.outlook_changed)
        self._loader.began.connect(self._note_unsaved)
        self._loader.head_read.connect(self._take_head)
        self._loader.read.connect(self._take)
        self._until_closed = Job()
        self._unsaved: list[MarkChanges] = []
        self._newer_than_load: list[MarkChanges] = []
        self.reload()

    @property
    def outlook(self) -> Outlook:
        return self._forecast.outlook

    @property
    def is_idle(self) -> bool:
        return all(pool.is_idle for pool in self._pools)

    @property
    def dropped_folders(self) -> list[Path]:
        return [folder for folder, decision in self.folder_marks.items() if decision is Decision.DROP]

    def close(self) -> None:
        self._until_closed.cancel()
        self._loader.cancel()
        self._forecast.allow_reading(False)
        self.applier.close()
        self.closing.emit()
        for pool in self._pools:
            pool.close()
        self.core.close()

    def reload(self) -> None:
        self._loader.reload()

    def load_the_rest(self) -> None:
        """Call it once the head of the list is on the screen."""
        self._loader.head_shown.set()

    def release_files(self) -> None:
        """Before files move. Until `resume`, the snapshot is not renewed, which would open them again."""
        self._loader.pause()
        self._forecast.allow_reading(False)
        self.undo_stack.clear()
        self.releasing_files.emit()

    def resume(self) -> None:
        self._forecast.allow_reading(True)
        self._loader.resume()

    def explain(self, a: Path, b: Path) -> Explained:
        """For work in a pool."""
        return explain_files(self.core, self._until_closed, a, b)

    def answer(self, question: Callable[[Dossier], _Answer]) -> _Answer:
        """Asks the rules, reading files for evidence if need be. For work in a pool."""
        return self.gatherer.answer(self._until_closed, question)

    def export_decisions(self, path: Path) -> None:
        self.change(lambda core: save(decision_table(core, self._until_closed), path))

    def change(self, work: Callable[[Library], object], needs_scan: bool = False) -> None:
        """Changes are written in the order in which they were made."""

        def finish(outcome: object) -> None:
            self.reload()
            if isinstance(outcome, Exception):
                self.failed.emit(outcome)
            if needs_scan:
                self.scan_needed.emit()

        self._saving.run(partial(work, self.core), finish, finish)

    def after_saving(self, then: Callable[[], object], owner: QObject) -> None:
        self._saving.run(lambda: None, lambda _: then(), owner=owner)

    def add_folders(self, paths: Sequence[Path], media: Sequence[str] = EVERY_MEDIUM) -> None:
        """A folder that is followed already keeps its media."""

        def add(core: Library) -> None:
            known = {folder.id for folder in core.folders()}
            for path in paths:
                if (folder := following.add_folder(core, path)).id not in known:
                    following.save_folder(core, folder._replace(media=tuple(media)))

        self.change(add, needs_scan=True)

    def include_every_medium(self) -> None:
        self.change(partial(following.set_media, paths=(), media=EVERY_MEDIUM), needs_scan=True)

    def protect(self, path: Path, is_protected: bool) -> None:
        self.change(lambda core: following.protect_folder(core, path, is_protected), needs_scan=True)

    def mark(self, changes: MarkChanges) -> None:
        if before := {file: old for file, mark in changes.items() if (old := self.marks.get(file)) != mark}:
            self.undo_stack.push(_Step(self.tr("marks"), partial(self._mark, changes), partial(self._mark, before)))

    def set_dismissed(self, pairs: Collection[ContentPair], is_dismissed: bool) -> None:
        def store(state: bool) -> None:
            self.change(lambda core: core.set_dismissed(pairs, state))

        step = _Step(self.tr("“not duplicates”"), partial(store, is_dismissed), partial(store, not is_dismissed))
        self.undo_stack.push(step)

    def short_folder(self, file: File) -> str:
        parent = file.path.parent
        if file.status is Status.IMPORTED:
            return figures.plain(parent) if parent.name else ""
        return self.short_path(parent)

    def short_path(self, path: Path) -> str:
        """From the outermost followed folder down."""
        top = next((folder.path for folder in self.folders if path.is_relative_to(folder.path)), None)
        return figures.plain(os.path.relpath(path, top.parent) if top else path)

    def _mark(self, changes: MarkChanges) -> None:
        """Shows at once what is written a moment later."""

        def save() -> tuple[int, int]:
            before = self.core.version()
            self.core.set_marks(changes)
            return before, self.core.version()

        def finish(outcome: tuple[int, int] | Exception) -> None:
            self._unsaved.pop(0)
            if isinstance(outcome, Exception):
                self.reload()
                self.failed.emit(outcome)
            else:
                self._loader.pass_over(*outcome)

        self._unsaved.append(changes)
        self._newer_than_load.append(changes)
        self._saving.run(save, finish, finish)
        self._show_marks(self.marks, [changes])

    def _show_marks(self, marks: Marks, changes: Sequence[MarkChanges]) -> None:
        self.marks = merged = dict(marks)  # a new one, since work in the pools reads the old
        for each in changes:
            for file, mark in each.items():
                if mark:
                    merged[file] = mark
                else:
                    merged.pop(file, None)
        self.marks_changed.emit()
        self._forecast.work_out(self.gatherer, self.marks, self.is_loaded)

    def _note_unsaved(self) -> None:
        self._newer_than_load = list(self._unsaved)

    def _take_head(self, head: Head) -> None:
        self._show(head)
        self.head_loaded.emit()

    def _take(self, snapshot: Snapshot) -> None:
        self.review, self.is_loaded = snapshot.head.review, True
        self.summary, self.folder_marks, self.uses = snapshot.summary, snapshot.folder_marks, snapshot.uses
        self.thumbnails.forget_missing()
        self._show(snapshot.head)
        self.reloaded.emit()

    def _show(self, head: Head) -> None:
        self.to_list, self.gatherer, self.folders, self.settings, self.opinions = head
        self._show_marks(head.review.marks, self._newer_than_load)
