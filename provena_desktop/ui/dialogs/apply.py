"""The summary of what applying would do, the losses to confirm one by one, and what was held."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from provena_desktop.jobs.job import Job, Progress
from provena_desktop.library.apply import applying, planning
from provena_desktop.library.apply.saving_tags import save_tags, tags_to_save
from provena_desktop.library.library import Library
from provena_desktop.model.content import Content
from provena_desktop.model.files import Decision, Mark
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Confirmed, Drop, Hold, Plan
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.dialogs.loss import LossDialog
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import Label, Line, button, row, set_look
from provena_desktop.ui.widgets.rows import Column, Table


class ApplyDialog(Dialog):
    """Shows what applying the marks would do, has each loss confirmed, and applies them."""

    applied = Signal(str)
    """With what was done, in a sentence."""

    def __init__(self, parent: QWidget, library: OpenLibrary) -> None:
        super().__init__(parent, self.tr("Review and apply"))
        self._library = library
        self._plans = Latest(library.background, self)
        self._plan = Plan([])
        self._savable: Sequence[Drop] = ()
        self._job = Job()
        self.finished.connect(self._stop)
        library.closing.connect(self._stop)
        self._contents: dict[int, Content] = {}
        self._confirmed: dict[int, Sequence[Loss]] = {}
        self._refused: dict[int, Drop] = {}  # by the check before a move, which sees more than a plan does
        self._quarantine: Path | None = None
        self.outcome, self.summary, self.warning = Label(look="good", bold=True), Label(), Label(look="warning")
        self.outcome.hide()
        self.table: Table[Drop] = Table(
            self.tr("Files marked drop"),
            [
                Column(self.tr("Name"), lambda drop: drop.file.path.name, 230, lambda drop: [drop.file.name]),
                Column(self.tr("Folder"), lambda drop: library.short_folder(drop.file), 170),
                Column(self.tr("Size"), lambda drop: figures.size(drop.file.stamp.size), 90),
                Column(self.tr("What happens"), self._fate, warns=lambda drop: bool(drop.hold or drop.losses)),
            ],
        )
        self.detail = Label(look="muted")
        self.detail.setFixedHeight(3 * self.fontMetrics().height())
        self._watch = button(self.tr("&Watch what would be lost…"), self._watch_loss)
        self._save_tags = button(self.tr("&Save the tags beside the keepers"), self._write_sidecars)
        self._save_tags.setToolTip(self.tr("Writes a new XMP sidecar for each. No existing file is changed."))
        self._save_tags.hide()
        self._keep = button(self.tr("&Keep instead"), lambda: self._keep_files(self.table.selected))
        self._to_trash, self._to_folder = QRadioButton(self.tr("To the &trash")), QRadioButton()
        self._to_trash.setToolTip(self.tr("On a drive that has no trash, to a quarantine folder on that drive"))
        self._to_folder.setText(self.tr("To a &quarantine folder…"))
        self._to_trash.setChecked(True)
        self._to_trash.clicked.connect(lambda: self._set_quarantine(None))
        self._to_folder.clicked.connect(self._ask_for_quarantine)
        self._place = Line(look="muted")
        self._cancel = self.add_cancel()
        self.go = self.add_button("", self._apply, Role.AcceptRole)
        tools = row(self.detail, self._save_tags, self._watch, self._keep, grow=self.detail)
        where = row(self._to_trash, self._to_folder, self._place, spacing=14, grow=self._place)
        parts = self.outcome, self.summary, self.warning, self.table, tools, where
        self.lay_out(*parts, width=1060, height=600, grow=self.table)
        self.table.selectionModel().currentChanged.connect(self._show_current)
        self.table.activated.connect(self._watch_loss)
        self.table.setFocus()
        self._make_plan()

    def _make_plan(self) -> None:
        self.go.setEnabled(False)
        self.go.setText(self.tr("Move"))
        self.summary.setText(self.tr("Looking at the files…"))
        self._stop()
        self._job = job = Job(lambda progress: self._library.background.post(self._show_progress, job, progress))
        work = partial(_look_at_files, self._library.core, job, dict(self._confirmed))
        self._library.after_saving(lambda: self._plans.run(work, lambda made: self._show(*made)), self)

    def _show(self, plan: Plan, savable: Sequence[Drop], contents: Mapping[int, Content]) -> None:
        self._plan = plan = Plan(list(({drop.file.id: drop for drop in plan.drops} | self._refused).values()))
        self._stop()
        self._savable = savable
        self._save_tags.setVisible(bool(savable))
        self._contents |= contents
        self.table.when_empty = self.tr("No file is marked drop.")
        self.table.show_items(sorted(plan.drops, key=lambda drop: (not drop.hold, not drop.losses, drop.file.name)), 0)
        losing, count = sum(bool(drop.losses) for drop in plan.moving), figures.files(len(plan.moving))
        summary = self.tr("{0} to move, freeing {1}.").format(count, figures.size(plan.freed_bytes))
        safety = self.tr("Its frames are compared with the file that stays before each moves, and History can undo it.")
        self.summary.setText(
            " ".join(
                [summary, *([] if losing else [self.tr("No footage, sound, track, tag or companion is lost.")]), safety]
            )
        )
        lost = self.tr("You confirmed a loss for {0}, with {1} of footage that is found nowhere else.")
        warnings = [
            lost.format(figures.files(losing), figures.duration(plan.lost_seconds)) if losing else "",
            self.tr("Marked drop, but staying: {0}.").format(figures.files(len(plan.held))) if plan.held else "",
            self.tr("Only tags would be lost with {0}.").format(figures.files(len(savable))) if savable else "",
        ]
        self.warning.setText(" ".join(filter(None, warnings)))
        self.warning.setVisible(any(warnings))
        self.go.setText(self.tr("&Move {0}").format(count))
        self.go.setEnabled(bool(plan.moving))
        set_look(self.go, "danger" if losing else "primary")
        # Enter moves files only when there is nothing to look at first.
        (self.go if plan.moving and not any(warnings) else self.table).setFocus()
        self._show_current()

    def _stop(self) -> None:
        self._job.cancel()

    def _show_progress(self, job: Job, progress: Progress) -> None:
        if not job.is_cancelled:
            self.summary.setText(words.progress(progress))

    def _write_sidecars(self) -> None:
        self._library.change(partial(save_tags, drops=self._savable))
        self._make_plan()

    def _fate(self, drop: Drop) -> str:
        if drop.hold:
            return self.tr("Stays. {0}").format(words.why_held(drop))
        if drop.losses:
            return self.tr("Moves, and loses: {0}").format("; ".join(map(words.loss, drop.losses)))
        fate = self.tr("Moves. It is all in {0}").format(", ".join(words.name(file) for file, _ in drop.kept))
        beside = ", ".join(figures.plain(companion.path.name) for companion in drop.companions)
        return figures.joined(fate, self.tr("goes with it: {0}").format(beside) if beside else "")

    def _show_current(self) -> None:
        drop = self.table.current
        self.detail.setText(self._fate(drop) if drop else "")
        self._watch.setEnabled(bool(drop and drop.losses))
        self._keep.setEnabled(drop is not None and drop.hold is not Hold.CHANGED)

    def _watch_loss(self) -> None:
        if (drop := self.table.current) and drop.losses:
            confirm, keep = partial(self._confirm, drop), partial(self._keep_files, [drop])
            LossDialog(self, self._library, drop, self._contents, confirm, keep).open()

    def _confirm(self, drop: Drop) -> None:
        self._confirmed[drop.file.id] = drop.losses
        self._refused.pop(drop.file.id, None)
        self._make_plan()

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
        work = partial(applying.apply, self._library.core, planned=self._plan, quarantine=self._quarantine)
        Working(self, self._library, self.tr("Checking and moving")).move_files(work, self._tell, self._make_plan)

    def _tell(self, applied: applying.Applied) -> None:
        self.applied.emit(words.applied(applied))
        if not (applied.held or applied.was_cancelled):
            self.accept()
            return
        self._refused = {drop.file.id: drop for drop in applied.held if drop.cause or not drop.losses}
        self.outcome.setText(words.applied(applied))
        self.outcome.show()
        self._cancel.setText(self.tr("Close"))
        self._make_plan()


def _look_at_files(library: Library, job: Job, confirmed: Confirmed) -> tuple[Plan, list[Drop], Mapping[int, Content]]:
    """The plan, the drops whose tags could be saved, and the contents of every file in it."""
    plan = planning.plan(library, job, confirmed)
    files = [file for drop in plan.drops for file in (drop.file, *(kept for kept, _ in drop.kept))]
    savable = [drop for drop in plan.held if tags_to_save(library, drop)]
    return plan, savable, library.contents({file.content for file in files if file.content})
