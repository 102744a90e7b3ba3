"""The library as the window sees it: a snapshot that is renewed off the window's thread whenever it changes."""

import os
import threading
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from provena_desktop.exchange.tables import save
from provena_desktop.jobs.job import Job
from provena_desktop.kinds import EVERY_MEDIUM
from provena_desktop.library import following
from provena_desktop.library.clearing.marking import marked_folders
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library, Review
from provena_desktop.library.reports.tables import decision_table
from provena_desktop.library.review import second_opinion
from provena_desktop.library.review.explaining import Explained, explain_files
from provena_desktop.library.review.renewing import Reviewer
from provena_desktop.library.scan.drift import Drift, find_drift
from provena_desktop.model.advice.opinions import Opinions
from provena_desktop.model.files import Decision, File, Folder, Mark, Status
from provena_desktop.model.history import Batch
from provena_desktop.model.inventory import ContentPair, Inventory
from provena_desktop.model.places.entries import WITH_ITS_FOLDER
from provena_desktop.model.places.projects import Uses
from provena_desktop.model.rules.dossier import Dossier
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES
from provena_desktop.model.rules.plan import Drop, Hold, Marks, Plan, make_plan
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.settings import Settings
from provena_desktop.ui.state.applier import Applier
from provena_desktop.ui.state.responsiveness import free_gradually
from provena_desktop.ui.state.tasks import Latest, Pool
from provena_desktop.ui.state.thumbnails import Thumbnails
from provena_desktop.ui.text import figures

MarkChanges = Mapping[int, Mark | None]
_Answer = TypeVar("_Answer")

_POLL_MS = 700
_POLLS_FOR_DISKS = 10
# Most seconds that loading waits for the first groups to be drawn, which is several times as slow beside it.
_FIRST_DRAWING = 1.0


class _Snapshot(NamedTuple):
    version: int
    review: Review
    folders: list[Folder]
    settings: Settings
    batches: list[Batch]
    interrupted: list[Batch]
    drifts: tuple[Drift, ...]
    opinions: Opinions
    file_count: int
    failed_count: int
    passed_over: Counter[str]
    other_media: Counter[str]
    is_on_network: bool
    gatherer: Gatherer
    folder_marks: dict[Path, Decision]
    uses: Uses


class Outlook(NamedTuple):
    """What the marks come to, as far as the library knows. Applying looks at the disk."""

    marked: int = 0
    freed_bytes: int = 0
    held: Mapping[int, Drop] = {}
    pending: int = 0
    """How many of the marked files are still being checked."""
    is_whole: bool = False
    """False while it counts only the files of the first groups."""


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
        self.batches: Sequence[Batch] = ()
        self.interrupted: Sequence[Batch] = ()
        self.drifts: Sequence[Drift] = ()
        self.opinions: Opinions = {}
        self.file_count = self.failed_count = 0
        self.passed_over: Counter[str] = Counter()
        self.other_media: Counter[str] = Counter()
        """The files that were passed over because their folder is not read for their medium, by its name."""
        self.is_on_network = False
        self.outlook = Outlook()
        self.is_loaded = False
        self.undo_stack = QUndoStack(self)
        self.quick, self.background = Pool(self, "listing"), Pool(self, "background", 3)
        self._saving, self._loading = Pool(self, "saving"), Pool(self, "loading")
        self.thumbnails = Thumbnails(self, core.thumbnail)
        self._checking, self._checks = Pool(self, "checking"), Job()
        self.decoding = Pool(self, "photos", 2)
        """For the viewers of photos. A decode cannot be stopped, so a dialog with a pool of its own would hang."""
        self._pools = (
            self._checking,
            self._saving,
            self._loading,
            self.quick,
            self.background,
            self.thumbnails.pool,
            self.decoding,
        )
        for pool in self._pools:
            pool.failed.connect(self.failed)
        self.applier = Applier(self, core)
        self.applier.pool.failed.connect(self.failed)
        self.applier.ended.connect(self.reload)
        self._outlooks = Latest(self.background, self)
        self._reviewer, self._head_shown = Reviewer(core), threading.Event()
        self._version: int | None = None
        self._is_stale = self._is_released = False
        self._until_closed = Job()
        self._unsaved: list[MarkChanges] = []
        self._newer_than_load: list[MarkChanges] = []
        self._polls, self._rest_until = 0, 0.0
        self._busy_since: float | None = None
        self._is_summing = False
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        # Another process may write in the instant of a mark, and be taken for it.
        self._after_marks = QTimer(self, singleShot=True, interval=30_000)
        self._after_marks.timeout.connect(self.reload)
        self.reload()

    @property
    def is_idle(self) -> bool:
        return all(pool.is_idle for pool in self._pools)

    @property
    def dropped_folders(self) -> list[Path]:
        return [folder for folder, decision in self.folder_marks.items() if decision is Decision.DROP]

    def close(self) -> None:
        self._timer.stop()
        self._until_closed.cancel()
        self._checks.cancel()
        self._head_shown.set()
        self.applier.close()
        self.closing.emit()
        for pool in self._pools:
            pool.close()
        self.core.close()

    def reload(self) -> None:
        self._is_stale = not self._loading.is_idle
        if not self._is_stale:
            self._newer_than_load = list(self._unsaved)
            self._loading.run(self._read, partial(self._take, monotonic()), self._give_up)

    def load_the_rest(self) -> None:
        """Call it once the head of the list is on the screen."""
        self._head_shown.set()

    def release_files(self) -> None:
        """Before files move. Until `resume`, the snapshot is not renewed, which would open them again."""
        self._is_released = True
        self._checks.cancel()
        self._timer.stop()
        self.undo_stack.clear()
        self.releasing_files.emit()

    def resume(self) -> None:
        self._is_released = False
        self.reload()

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
            elif outcome[0] == self._version:
                self._version = outcome[1]
                self._after_marks.start()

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
        self._work_out_outlook()

    def _work_out_outlook(self) -> None:
        self._is_summing = True
        work = partial(_outlook, self.gatherer, self.marks, self.is_loaded)
        self._outlooks.run(work, self._show_outlook, self._lack_outlook)

    def _lack_outlook(self, error: Exception) -> None:
        self._is_summing = False  # or no change would be looked for again
        self.failed.emit(error)

    def _show_outlook(self, outlook: Outlook) -> None:
        self.outlook, self._is_summing = outlook, False
        self.outlook_changed.emit()
        if outlook.pending and self._checking.is_idle and not self._is_released:
            self._checks, question = Job(), partial(make_plan, marks=self.marks, confirmed={})
            self._checking.run(
                partial(self.gatherer.answer, self._checks, question), lambda _: self._work_out_outlook()
            )

    def _poll(self) -> None:
        if self._busy_since and (self._is_summing or not self.quick.is_idle):
            self._rest(self._busy_since)
            return
        self._busy_since = None
        if not (self._loading.is_idle and self._saving.is_idle and monotonic() > self._rest_until):
            return
        self._polls += 1
        folders, asks_disks = self.folders, self._polls % _POLLS_FOR_DISKS == 0

        def compare(state: tuple[int, Sequence[Folder]]) -> None:
            if self._is_stale or (self._saving.is_idle and state != (self._version, self.folders)):
                self.reload()

        self._loading.run(
            lambda: (self.core.version(), self.core.folders() if asks_disks else folders), compare, self._give_up
        )

    def _rest(self, busy_since: float) -> None:
        """Following a large library must not starve its own scan."""
        self._busy_since, self._rest_until = busy_since, monotonic() + 3 * (monotonic() - busy_since)

    def _read_head(self, head: Review) -> None:
        core = self.core
        known = core.folders(), core.settings(), second_opinion.opinions(core), Gatherer(core, head.inventory)
        self._loading.post(self._take_head, head, *known)
        self._head_shown.wait(_FIRST_DRAWING)

    def _take_head(
        self, head: Review, folders: list[Folder], settings: Settings, opinions: Opinions, gatherer: Gatherer
    ) -> None:
        if not self._is_released:
            self.to_list, self.gatherer = head, gatherer
            self.folders, self.settings, self.opinions = folders, settings, opinions
            self._show_marks(head.marks, self._newer_than_load)
            self.head_loaded.emit()

    def _read(self) -> _Snapshot:
        core, earlier = self.core, self.review
        version, review = core.version(), self._reviewer.renew(self._until_closed, self._read_head)
        if review.inventory is not earlier.inventory:
            tables = [each for each in vars(review.inventory).values() if isinstance(each, dict)]
            free_gradually(review.inventory, [*tables, review.groups, review.entries])
        gatherer = Gatherer(core, review.inventory)
        gatherer.uses().of("")  # builds its index here, and not in the first painting of a lane
        return _Snapshot(
            version,
            review,
            core.folders(),
            core.settings(),
            core.batches(),
            core.interrupted(),
            find_drift(core),
            second_opinion.opinions(core),
            core.count_files(),
            len(core.failed_files()),
            core.passed_over(),
            core.other_media(),
            core.is_on_network,
            gatherer,
            marked_folders(core),
            gatherer.uses(),
        )

    def _take(self, began: float, snapshot: _Snapshot) -> None:
        if self._is_released:
            return
        self._version, self.folders, self.settings = snapshot.version, snapshot.folders, snapshot.settings
        self.batches, self.interrupted, self.drifts = snapshot.batches, snapshot.interrupted, snapshot.drifts
        self.file_count, self.failed_count = snapshot.file_count, snapshot.failed_count
        self.gatherer, self.other_media = snapshot.gatherer, snapshot.other_media
        self.passed_over, self.is_on_network = snapshot.passed_over, snapshot.is_on_network
        self.folder_marks, self.uses = snapshot.folder_marks, snapshot.uses
        self._rest(began if self.is_loaded else monotonic())
        self.review = self.to_list = snapshot.review
        self.opinions, self.is_loaded = snapshot.opinions, True
        self._timer.start()
        self.thumbnails.forget_missing()
        self._show_marks(self.review.marks, self._newer_than_load)
        self.reloaded.emit()
        self._saving.run(self._reviewer.remember_head)
        if self._is_stale:
            self.reload()

    def _give_up(self, error: Exception) -> None:
        """Until the user does something, so that one fault makes one message."""
        self._timer.stop()
        self.failed.emit(error)


def _outlook(gatherer: Gatherer, marks: Marks, is_whole: bool) -> Outlook:
    drops = make_plan(gatherer.dossier(), marks, {}).drops
    # A folder's files are judged by their bytes and as a whole, which takes the disk, so only Apply can tell.
    plan = Plan([drop for drop in drops if marks[drop.file.id].reason != WITH_ITS_FOLDER])
    pending = [drop.file for drop in plan.drops if drop.hold is Hold.PENDING]
    held = {drop.file.id: drop for drop in plan.held if drop.hold is not Hold.PENDING}
    freed_bytes = plan.freed_bytes + sum(file.freed_bytes for file in pending)
    return Outlook(len(plan.drops), freed_bytes, held, len(pending), is_whole)
