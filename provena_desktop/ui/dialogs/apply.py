"""The summary of what applying would do, the losses to confirm one by one, and what was held."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtWidgets import QRadioButton, QWidget

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.apply import planning
from provena_desktop.library.apply.saving_tags import save_tags, tags_to_save
from provena_desktop.library.clearing.marking import ids_in, mark_folder, marked_folders
from provena_desktop.library.library import Library
from provena_desktop.library.projects.using import known_uses
from provena_desktop.model.content import Content
from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.groups.bursts import held_together
from provena_desktop.model.places.links import Link
from provena_desktop.model.places.projects import Project
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Confirmed, Drop, Hold, Plan
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.dialogs.loss import LossDialog
from provena_desktop.ui.photos.burst import BurstDialog
from provena_desktop.ui.review.views import PHOTOS, views_of
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import fates, figures, words
from provena_desktop.ui.widgets.controls import Label, Line, button, row, set_look
from provena_desktop.ui.widgets.folding import Fold, FoldingTable
from provena_desktop.ui.widgets.link_choice import LinkChoice
from provena_desktop.ui.widgets.name_offer import NameOffer
from provena_desktop.ui.widgets.rows import Column

_Answer = TypeVar("_Answer")


class _Planned(NamedTuple):
    plan: Plan
    savable: Sequence[Drop]
    """The drops whose tags could be saved."""
    contents: Mapping[int, Content]
    unread_projects: Sequence[Project]
    has_dropped_folders: bool


class ApplyDialog(Dialog):
    """Shows what applying the marks would do, has each loss confirmed, and hands the plan to the applier."""

    def __init__(
        self, parent: QWidget, library: OpenLibrary, among: Collection[int] | None = None, held: Sequence[Drop] = ()
    ) -> None:
        """`among` limits the plan to these file IDs. `held` are drops that an apply has just held."""
        super().__init__(parent, self.tr("Review and apply"))
        self._library, self._among = library, among
        self._plans = Latest(library.background, self)
        self._plan = Plan([])
        self._savable: Sequence[Drop] = ()
        self._job = Job()
        self.finished.connect(self._stop)
        library.closing.connect(self._stop)
        self._known_holds = set(library.outlook.held)
        library.outlook_changed.connect(self._follow_holds)
        self._contents: dict[int, Content] = {}
        self._confirmed: dict[int, Sequence[Loss]] = {}
        # The check before a move sees more than a plan does.
        self._refused = {drop.file.id: drop for drop in held if drop.cause or not drop.losses}
        self._quarantine: Path | None = None
        self.summary, self.warning, self.names = Label(), Label(look="warning"), NameOffer(library)
        self.finished.connect(self.names.stop)
        library.closing.connect(self.names.stop)
        self.table: FoldingTable[Drop] = FoldingTable(
            self.tr("Files marked drop"),
            [
                Column(self.tr("Name"), lambda drop: drop.file.path.name, 190, _own_path),
                Column(self.tr("Folder"), lambda drop: fates.own_folder(drop.file.path, _kept(drop)), 180, _own_path),
                Column(self.tr("Size"), lambda drop: figures.size(drop.file.stamp.size), 80),
                Column(self.tr("Keeper"), lambda drop: fates.names(_kept(drop)), 190, _kept_paths),
                Column(
                    self.tr("Keeper's folder"),
                    lambda drop: fates.keepers_folders(drop.file.path, _kept(drop)),
                    180,
                    _kept_paths,
                ),
                Column(self.tr("What happens"), self._fate, warns=lambda drop: bool(drop.hold or drop.losses)),
            ],
            self._sum_up,
        )
        self.links = LinkChoice()
        self.links.changed.connect(self._make_plan)
        self.names.changed.connect(self.table.viewport().update)
        self.names.changed.connect(self._show_current)
        self.detail = Label(look="muted")
        self.detail.setFixedHeight(3 * self.fontMetrics().height())
        self._watch = button(self.tr("See &what would be lost…"), self._watch_loss)
        self._together: Mapping[int, Sequence[Drop]] = {}
        self._watch_all = button("", self._watch_group)
        self._watch_all.hide()
        self._save_tags = button(self.tr("&Save the tags beside the keepers"), self._write_sidecars)
        self._save_tags.setToolTip(self.tr("Writes a new XMP sidecar for each. No existing file is changed."))
        self._save_tags.hide()
        self._keep = button(self.tr("&Keep instead"), self._keep_selected)
        self._to_trash, self._to_folder = QRadioButton(self.tr("To the &trash")), QRadioButton()
        self._to_trash.setToolTip(self.tr("On a drive that has no trash, to a quarantine folder on that drive"))
        self._to_folder.setText(self.tr("To a &quarantine folder…"))
        self._to_trash.setChecked(True)
        self._to_trash.clicked.connect(lambda: self._set_quarantine(None))
        self._to_folder.clicked.connect(self._ask_for_quarantine)
        self._place = Line(look="muted")
        self.add_cancel()
        self.go = self.add_button("", self._apply, Role.AcceptRole)
        tools = row(self.detail, self._save_tags, self._watch_all, self._watch, self._keep, grow=self.detail)
        where = row(self._to_trash, self._to_folder, self._place, spacing=14, grow=self._place)
        parts = self.summary, self.warning, self.table, tools, self.names, self.links, where
        self.lay_out(*parts, width=1180, height=660, grow=self.table)
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.selectionModel().selectionChanged.connect(lambda: self.names.offer_for(self.table.selected_items))
        self.table.activated.connect(self._watch_loss)
        self.table.setFocus()
        self._make_plan()

    def _make_plan(self) -> None:
        if self.links.is_undecided:
            self._ask(planning.possible_links, self.links.offer)
        else:
            self._ask(partial(_look_at_files, confirmed=dict(self._confirmed), link=self.links.chosen), self._show)

    def _ask(self, question: Callable[..., _Answer], answered: Callable[[_Answer], object]) -> None:
        """`question` takes the library, a job and `among`. Nothing can be moved until there is a new plan."""
        self.go.setEnabled(False)
        self.go.setText(self.tr("Move"))
        self.summary.setText(self.tr("Looking at the files…"))
        self._stop()
        library, among, busy = self._library, self._among, self._library.applier.file_ids
        self._job = job = Job(lambda progress: library.background.post(self._show_progress, job, progress))
        marked, folders = library.marks, library.dropped_folders

        def work() -> _Answer:
            if busy and among is None:
                return question(
                    library.core, job, among=set(marked).union(*(ids_in(library.core, each) for each in folders)) - busy
                )
            return question(library.core, job, among=None if among is None else set(among) - busy)

        library.after_saving(lambda: self._plans.run(work, answered), self)

    def _show(self, planned: _Planned) -> None:
        plan, savable, contents, unread_projects, has_dropped_folders = planned
        self._plan = plan = Plan(list(({drop.file.id: drop for drop in plan.drops} | self._refused).values()))
        self._stop()
        self._savable = savable
        self.names.follow(plan)
        self._save_tags.setVisible(bool(savable))
        self._contents |= contents
        self._together = held_together(plan, self._library.review.entries)
        self.table.when_empty = self.tr("No file is marked drop.")
        ordered = sorted(plan.drops, key=lambda drop: (not drop.hold, not drop.losses, drop.file.name))
        self.table.show_folded(ordered, lambda drop: None if drop.hold or drop.losses or drop.edits else drop.folder)
        losing, count = sum(bool(drop.losses) for drop in plan.moving), figures.files(len(plan.moving))
        summary = self.tr("{0} to move, freeing {1}.").format(count, figures.size(plan.freed_bytes))
        if self.links.chosen:
            summary = self.tr("{0} to replace with links, freeing {1}.").format(count, figures.size(plan.freed_bytes))
        safety = self.tr("Each is checked against its keeper first, and History can undo it.")
        whole = [] if losing else [self.tr("No picture, sound, tag, companion or other part is lost.")]
        if edited := sum(bool(drop.edits) for drop in plan.moving):
            whole.append(self.tr("The edits of {0} are given up.").format(figures.files(edited)))
        self.summary.setText(" ".join([summary, *whole, safety]) if plan.moving else self.tr("No file can move."))
        lost = self.tr("You confirmed a loss for {0}, with {1} of footage or sound that is found nowhere else.")
        lost = lost if plan.lost_seconds else self.tr("You confirmed a loss for {0}.")
        warnings = [
            lost.format(figures.files(losing), figures.duration(plan.lost_seconds)) if losing else "",
            self.tr("Marked drop, but staying: {0}.").format(figures.files(len(plan.held))) if plan.held else "",
            self.tr("Only tags would be lost with {0}.").format(figures.files(len(savable))) if savable else "",
            words.unread_projects(unread_projects),
        ]
        self.warning.setText(" ".join(filter(None, warnings)))
        self.warning.setVisible(any(warnings))
        self.go.setText((self.tr("&Replace {0}") if self.links.chosen else self.tr("&Move {0}")).format(count))
        self.go.setEnabled(bool(plan.moving))
        if not plan.drops and not self.links.chosen and has_dropped_folders:
            self.summary.setText(self.tr("The folders that are marked drop hold no file to move."))
            self.go.setText(self.tr("Re&move the empty folders"))
            self.go.setEnabled(True)
        set_look(self.go, "danger" if losing else "primary")
        # Enter moves files only when nothing is lost by it.
        (self.go if plan.moving and not losing else self.table).setFocus()
        self._show_current()

    def _follow_holds(self) -> None:
        """A frame check that ends in the background may hold a file that the plan shows as moving."""
        held = set(self._library.outlook.held)
        new, self._known_holds = held - self._known_holds, held
        if self.isVisible() and any(drop.file.id in new for drop in self._plan.moving):
            self._make_plan()

    def _stop(self) -> None:
        self._job.cancel()

    def _show_progress(self, job: Job, progress: Progress) -> None:
        if not job.is_cancelled:
            self.summary.setText(words.progress(progress))

    def _write_sidecars(self) -> None:
        self._library.change(partial(save_tags, drops=self._savable))
        self._make_plan()

    def _fate(self, drop: Drop) -> str:
        return fates.fate(drop, self.names.chosen.get(drop.file.id))

    def _sum_up(self, folder: Path, drops: Sequence[Drop]) -> list[str]:
        size = sum(drop.file.stamp.size for drop in drops)
        kept = (keeper.name for drop in drops for keeper, _ in drop.kept)
        return [*fates.folder_cells(folder, size, kept), fates.folder_fate(drops)]

    def _show_current(self) -> None:
        drop, fold = self.table.current_item, self.table.current if isinstance(self.table.current, Fold) else None
        hint = self.tr("{0}. Nothing is lost. Click its name, or press →, to list the files.")
        self.detail.setText(self._fate(drop) if drop else hint.format(fold.cells[-1]) if fold else "")
        is_harmless = not (drop and drop.losses) and not any(each.losses for each in self._plan.moving)
        self._primary = self.go if is_harmless else None
        self._watch.setEnabled(bool(drop and drop.losses))
        group = self._photos_with(drop) if drop else ()
        self._watch_all.setText(self.tr("See &all {0} of this group…").format(figures.number(len(group))))
        self._watch_all.setVisible(bool(group))
        self._keep.setEnabled(fold is not None or (drop is not None and drop.hold is not Hold.CHANGED))

    def _watch_loss(self) -> None:
        if (drop := self.table.current_item) and drop.losses:
            confirm, keep = partial(self._confirm, [drop]), partial(self._keep_files, [drop])
            LossDialog(self, self._library, drop, self._contents, confirm, keep).open()

    def _photos_with(self, drop: Drop) -> Sequence[Drop]:
        """A video's loss has to be watched, so only photos are confirmed together."""
        group = self._together.get(drop.file.id, ())
        contents = [self._contents.get(each.file.content or 0) for each in group]
        are_photos = (own and views_of(each.file, own) is PHOTOS for each, own in zip(group, contents, strict=True))
        return group if all(are_photos) else ()

    def _watch_group(self) -> None:
        if (drop := self.table.current_item) and (group := self._photos_with(drop)):
            BurstDialog(self, self._library, group, self._contents, self._confirm, self._keep_files).open()

    def _confirm(self, drops: Sequence[Drop]) -> None:
        for drop in drops:
            self._confirmed[drop.file.id] = drop.losses
            self._refused.pop(drop.file.id, None)
        self._make_plan()

    def _keep_selected(self) -> None:
        for each in self.table.selected:
            if isinstance(each, Fold):
                self._library.change(partial(mark_folder, job=Job(), folder=each.folder, decision=Decision.KEEP))
        self._keep_files(self.table.selected_items)

    def _keep_files(self, drops: Sequence[Drop]) -> None:
        for drop in drops:
            self._confirmed.pop(drop.file.id, None)
            self._refused.pop(drop.file.id, None)
        self._library.mark({drop.file.id: Mark(Decision.KEEP) for drop in drops if drop.hold is not Hold.CHANGED})
        self._make_plan()

    def _ask_for_quarantine(self) -> None:
        self._set_quarantine(self._quarantine)
        choose_folder(self, self.tr("Choose a quarantine folder"), self._set_quarantine)

    def _set_quarantine(self, folder: Path | None) -> None:
        self._quarantine = folder
        (self._to_folder if folder else self._to_trash).setChecked(True)
        self._place.setText(str(folder or ""))

    def _apply(self) -> None:
        self._library.applier.start(self._plan, self._quarantine, dict(self.names.chosen))
        self.accept()


def _kept(drop: Drop) -> list[Path]:
    return [keeper.path for keeper, _ in drop.kept]


def _own_path(drop: Drop) -> list[str]:
    return [drop.file.name]


def _kept_paths(drop: Drop) -> list[str]:
    return [keeper.name for keeper, _ in drop.kept]


def _look_at_files(
    library: Library, job: Job, confirmed: Confirmed, among: Collection[int] | None, link: Link | None
) -> _Planned:
    plan = planning.plan(library, job, confirmed, among, link)
    shown = (drop for drop in plan.drops if drop.losses or not drop.sha256)
    files = [file for drop in shown for file in (drop.file, *(kept for kept, _ in drop.kept))]
    savable = [drop for drop in plan.held if tags_to_save(library, drop)]
    contents = library.contents({file.content for file in files if file.content})
    has_dropped_folders = Decision.DROP in marked_folders(library).values()
    return _Planned(plan, savable, contents, known_uses(library).unreadable, has_dropped_folders)
