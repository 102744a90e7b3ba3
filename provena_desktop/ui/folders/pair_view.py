"""Two folders side by side, the verdict on them, and marking either."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from provena_desktop.jobs.job import Job
from provena_desktop.library.clearing.marking import mark_folder
from provena_desktop.library.folders.comparing import compare_folders
from provena_desktop.library.folders.leftovers import copy_leftovers
from provena_desktop.model.files import Decision
from provena_desktop.model.places.comparison import Comparison, Copied, Side
from provena_desktop.ui.dialogs.dialog import Notice, Question
from provena_desktop.ui.dialogs.working import Working
from provena_desktop.ui.folders.pane import Pane
from provena_desktop.ui.folders.tree import Tree
from provena_desktop.ui.folders.wording import said_of, short_names
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.activity import Activity
from provena_desktop.ui.widgets.controls import Label, button, column, row, set_look

_MOST_PROBLEMS = 5


class PairView(QWidget):
    """Reads two folders afresh, and shows what each holds that the other does not."""

    copied = Signal()

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library = library
        self.folders: tuple[Path, Path] | None = None
        self._finds_copies = False
        self._comparison: Comparison | None = None
        self._trees: Mapping[Side, Tree] = {}
        self._names: dict[Path, str] = {}
        self.verdict, self._notes = Label(scale=1.35, bold=True), Label(look="muted")
        self.activity = Activity(library, self.tr("Progress of the comparison"))
        self._again = button(self.tr("Compare again"), self.compare_again)
        self._deeper = button(self.tr("Look for lesser copies"), self._look_deeper)
        self._deeper.setToolTip(
            self.tr("Decodes the videos, photos and recordings, to count those that lose nothing to a better copy")
        )
        self.panes = {Side.A: Pane(library, self.tr("First folder")), Side.B: Pane(library, self.tr("Second folder"))}
        for side, pane in self.panes.items():
            pane.mark_wanted.connect(partial(self._offer_to_mark, side))
            pane.copy_wanted.connect(partial(self._offer_to_copy, side))
            pane.tree.clicked.connect(partial(self._show_other, side))
            pane.tree.activated.connect(partial(self._show_other, side))
        both = row(spacing=12)
        for pane in self.panes.values():
            both.addWidget(pane, 1)
        said = column(self.verdict, self._notes, spacing=2)
        top = row(said, row(self._deeper, self._again), spacing=16, grow=said)
        self.setLayout(column(top, self.activity, both, spacing=10, margins=(18, 12), grow=both))
        self.activity.stopped.connect(lambda why: self._say(why, "warning"))
        self.activity.changed.connect(lambda: self._again.setVisible(not self.activity.is_running))

    @property
    def has_answer(self) -> bool:
        """Or is working one out."""
        return self._comparison is not None or self.activity.is_running

    def compare(self, a: Path, b: Path, finds_copies: bool = False) -> None:
        def work(job: Job) -> tuple[Comparison, dict[Side, Tree]]:
            comparison = compare_folders(job, a, b, self._library.core, finds_copies)
            return comparison, {side: Tree(comparison, side) for side in Side}

        self.folders, self._finds_copies, self._names = (a, b), finds_copies, short_names(a, b)
        self.forget(self.tr("Reading {0} and {1}…").format(self._names[a], self._names[b]))
        self.activity.run(work, lambda made: self._show(*made))

    def compare_again(self) -> None:
        if self.folders:
            self.compare(*self.folders, self._finds_copies)

    def _look_deeper(self) -> None:
        if self.folders:
            self.compare(*self.folders, finds_copies=True)

    def forget(self, why: str) -> None:
        """People delete on the verdict's word, so none stays in sight once it may be out of date."""
        self.activity.stop()
        self._comparison, self._trees = None, {}
        self._say(why)
        self._deeper.hide()
        for pane, folder in zip(self.panes.values(), self.folders or (), strict=False):
            pane.show_folder(folder, self._names[folder])

    def _say(self, verdict: str, look: str = "", notes: Sequence[str] = ()) -> None:
        self.verdict.setText(verdict)
        set_look(self.verdict, look)
        self._notes.setText(" ".join(notes))
        self._notes.setVisible(bool(notes))

    def _show(self, comparison: Comparison, trees: Mapping[Side, Tree]) -> None:
        self._comparison, self._trees = comparison, trees
        self.folders, self._names = (comparison.a, comparison.b), short_names(comparison.a, comparison.b)
        sentences = *(trees[side].verdict for side in Side), *comparison.notes
        first, *notes = (said_of(each, self._names) for each in sentences)
        self._say(first, "good" if trees[Side.A].is_all_held else "warning", notes)
        self._deeper.setVisible(trees[Side.A].top.only_here > 0 and not self._finds_copies)
        for side, pane in self.panes.items():
            pane.show_folder(comparison.top(side), self._names[comparison.top(side)], trees[side])

    def _show_other(self, side: Side, *_: object) -> None:
        if (node := self.panes[side].tree.current) and node.row and node.row.other:
            self.panes[side.opposite].tree.reveal(str(node.row.other))

    def _offer_to_mark(self, side: Side, decision: Decision | None) -> None:
        if not (comparison := self._comparison):
            return
        mark, top = partial(self._mark, comparison.top(side), decision), self._trees[side].top
        if decision is not Decision.DROP or not top.only_here:
            mark()
            return
        text = self.tr("{0} has {1} that {2} lacks. Any file that is found nowhere else stays where it is.")
        own, other = (self._names[comparison.top(each)] for each in (side, side.opposite))
        answers: dict[str, Callable[[], object]] = {
            self.tr("&Copy across, then mark"): partial(self._copy, comparison, side, mark),
            self.tr("&Only mark it"): mark,
        }
        text = text.format(own, figures.files(top.only_here), other)
        Question(self, self.tr("Copy the leftovers across first?"), text, answers).open()

    def _mark(self, folder: Path, decision: Decision | None) -> None:
        def mark() -> None:
            work = partial(mark_folder, self._library.core, folder=folder, decision=decision)
            Working(self.window(), self._library, self.tr("Marking the folder")).run(work)

        def add_and_mark() -> None:
            self._library.add_folders(outside)
            mark()

        followed = [each.path for each in self._library.folders]
        outside = [each for each in self.folders or () if not any(map(each.is_relative_to, followed))]
        if decision is None or not outside:
            mark()
            return
        text = self.tr("Files move only within the library, which checks each against a copy that it follows. Add {0}?")
        text = text.format(", ".join(self._names[each] for each in outside))
        Question(self, self.tr("Add to the library?"), text, {self.tr("&Add, then mark"): add_and_mark}).open()

    def _offer_to_copy(self, side: Side) -> None:
        if comparison := self._comparison:
            text = self.tr("Copies {0} from {1} into {2}. Each copy is read back, and nothing is overwritten.")
            own, other = (self._names[comparison.top(each)] for each in (side, side.opposite))
            text = text.format(figures.files(self._trees[side].top.only_here), own, other)
            answers = {self.tr("&Copy"): partial(self._copy, comparison, side, lambda: None)}
            Question(self, self.tr("Copy the leftovers across?"), text, answers).open()

    def _copy(self, comparison: Comparison, side: Side, then: Callable[[], object]) -> None:
        def tell(outcomes: Sequence[Copied]) -> None:
            self.compare_again()
            self.copied.emit()
            if not (failed := [each for each in outcomes if each.target is None]):
                then()
                return
            lines = (
                f"{figures.plain(each.source.name)}: {words.said(each.problem)}" for each in failed[:_MOST_PROBLEMS]
            )
            title = self.tr("{0} could not be copied").format(figures.files(len(failed)))
            Notice(self, title, "\n".join(lines)).open()

        work = partial(copy_leftovers, comparison=comparison, side=side, library=self._library.core)
        Working(self.window(), self._library, self.tr("Copying across")).run(work, tell, self.compare_again)
