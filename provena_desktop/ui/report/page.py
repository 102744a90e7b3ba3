"""Four totals, and their breakdown by folder, change, flow and clip."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from time import thread_time
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from provena_desktop.library.library import Library, Review
from provena_desktop.library.reports import reporting
from provena_desktop.library.review.listing import Subset
from provena_desktop.model.advice.sample import Precision
from provena_desktop.model.match import Change, Kind
from provena_desktop.model.report import NO_FOLDER, Figure, FolderFigure, Report, shared_folder
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.choosers import choose_new_file
from provena_desktop.ui.dialogs.sample import SampleDialog
from provena_desktop.ui.report.bars import Bar, Bars, Tile
from provena_desktop.ui.report.measures import MEASURES, Measure
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.text.paths import told_apart
from provena_desktop.ui.widgets.controls import Choice, Line, button, column, panel, row

# CPU seconds within which a report is renewed at each change. Higher values take more time from a scan.
_QUICK = 1.0


class _Made(NamedTuple):
    report: Report
    precision: Precision
    bars: list[list[list[Bar]]]
    """For each measure, those of each list."""
    cpu_seconds: float


class ReportPage(QWidget):
    """The page that shows how much of the library is duplicate, and where."""

    groups_wanted = Signal(object)
    """With a `Subset`, or None for all of them."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library = library
        self._reports = Latest(library.background, self)
        self._made: _Made | None = None
        self._reported: Review | None = None
        self._is_making, self._resting = False, QTimer(self, singleShot=True)
        self._resting.timeout.connect(self._refresh)
        names = (
            self.tr("In the library"),
            self.tr("Duplicate"),
            self.tr("Duplicate or near-duplicate"),
            self.tr("Can be freed"),
        )
        self.tiles = [Tile(name) for name in names]
        copies = frozenset({Kind.EXACT, Kind.COPY})
        for tile, kinds in zip(self.tiles, (None, copies, frozenset(Kind), copies), strict=True):
            tile.clicked.connect(partial(self._open_total, tile.name, kinds))
        titles = self.tr("By folder"), self.tr("By kind of change"), self.tr("Who copies whom"), self.tr("Most copied")
        self.lists = [Bars(title, lines) for title, lines in zip(titles, (1, 1, 2, 1), strict=True)]
        grid = QGridLayout()
        grid.setSpacing(12)
        for place, bars in enumerate(self.lists):
            bars.chosen.connect(self._open_bar)
            title = row(Line(titles[place], scale=1.05, bold=True), margins=(14, 2))
            grid.addWidget(panel("card", column(title, bars, spacing=2, margins=(2, 8))), *divmod(place, 2))
        self.note = Line(look="muted")
        self._check = button(self.tr("Check a sample…"), lambda: SampleDialog(self, library).open())
        self._save = button(self.tr("Save as HTML…"), self._ask_where, "primary")
        heading = Line(self.tr("Report"), scale=1.35, bold=True)
        self.measures = Choice(self.tr("Medium"), [words.medium(measure.medium) for measure in MEASURES])
        self.measures.changed.connect(self._show_measure)
        self.measures.hide()
        top = row(heading, self.measures, self.note, row(self._check, self._save), spacing=16, grow=self.note)
        self.setLayout(column(top, row(*self.tiles, spacing=12), grid, spacing=12, margins=(22, 16), grow=grid))
        library.reloaded.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.lists[0].setFocus()
        self._resting.stop()
        self._refresh()

    def _refresh(self) -> None:
        review = self._library.review
        self._save.setEnabled(self._made is not None)
        self._check.setEnabled(bool(review.groups))
        if not review.is_whole:
            self.note.setText(self.tr("Still loading the groups…"))
        elif self.isVisible() and self._reported is not review and not (self._is_making or self._resting.isActive()):
            self._reported, self._is_making = review, True
            self._reports.run(partial(self._make, self._library.core, review), self._take, self._take)

    def _take(self, outcome: _Made | Exception) -> None:
        """A report reads the whole library, so one that is slow to make is not renewed at each write of a scan."""
        self._is_making = False
        if isinstance(outcome, Exception):
            self._library.failed.emit(outcome)
        else:
            self._show(outcome)
            if outcome.cpu_seconds > _QUICK:
                self._resting.start(round(3000 * outcome.cpu_seconds))
        self._refresh()

    def _make(self, core: Library, review: Review) -> _Made:
        began, report = thread_time(), reporting.report(core, review)
        lists = [self._bars(report, measure) for measure in MEASURES]
        return _Made(report, reporting.precision(core), lists, thread_time() - began)

    def _bars(self, report: Report, measure: Measure) -> list[list[Bar]]:
        shared = shared_folder(report)

        def short(folder: str) -> str:
            return self.tr("(no folder)") if folder == NO_FOLDER else folder.removeprefix(shared)

        folders = (
            Bar(short(name), self._share_of(each, measure), each, measure.repeated(each), measure.whole(each))
            for name, each in report.folders.items()
            if measure.is_in(each)
        )
        changes = ((_change(change), "", each) for change, each in report.changes.items())
        apart = told_apart(Path(folder) for pair in report.flows for folder in pair)
        apart[Path(NO_FOLDER)] = short(NO_FOLDER)
        other, own = self.tr("has copies from {0}"), self.tr("has copies of its own files")
        flows = (
            (apart[Path(folder)], own if folder == source else other.format(apart[Path(source)]), each)
            for (folder, source), each in report.flows.items()
        )
        copied = ((os.path.basename(file.name), "", each) for file, each in report.most_copied.items())  # noqa: PTH119
        by_amount = folders, _scaled(measure, changes), _scaled(measure, flows)
        return [*map(_longest_first, by_amount), _scaled(measure, copied)]

    def _share_of(self, folder: FolderFigure, measure: Measure) -> str:
        """No percentage is given for a folder that is known only in part."""
        amount, whole = sum(measure.repeated(folder)), measure.whole(folder)
        part = measure.say(amount) if folder.unread_files else figures.percent(measure.share(folder, amount))
        share = self.tr("{0} of {1}").format(part, measure.say(whole))
        return figures.joined(share if whole else "", self._unread(folder))

    def _unread(self, folder: FolderFigure) -> str:
        return self.tr("{0} not read").format(figures.files(folder.unread_files)) if folder.unread_files else ""

    def _show(self, made: _Made) -> None:
        self._made = made
        present = [place for place, measure in enumerate(MEASURES) if measure.whole(made.report.total)]
        self.measures.setVisible(len(present) > 1)
        if len(present) == 1:
            self.measures.choose(present[0])
        self._show_measure()

    def _show_measure(self) -> None:
        if (made := self._made) is None:
            return
        measure, total = MEASURES[self.measures.index], made.report.total
        duplicate, similar = measure.repeated(total)
        values = [
            (
                measure.say(measure.whole(total)),
                figures.joined(self.tr("{0} in all").format(figures.files(total.files)), self._unread(total)),
            ),
            *((f"{measure.share(total, each):.1%}", measure.say(each)) for each in (duplicate, duplicate + similar)),
            (figures.size(total.reclaimable_bytes), self.tr("by dropping whole copies")),
        ]
        for tile, (value, note) in zip(self.tiles, values, strict=True):
            tile.show_value(value, note)
        for bars, items in zip(self.lists, made.bars[self.measures.index], strict=True):
            bars.when_empty = self.tr("No duplicates")
            bars.show_items(items)
            bars.clearSelection()
        legend = self.tr("Solid bars are duplicates, and striped ones similar. Choose a figure to see its groups.")
        self.note.setText(words.precision(made.precision) if made.precision.checked else legend)
        self._save.setEnabled(True)

    def _open_total(self, name: str, kinds: frozenset[Kind] | None) -> None:
        if self._made:
            total = self._made.report.total
            ids = total.file_ids if Kind.SIMILAR in (kinds or ()) else set(total.duplicate_ids)
            self.groups_wanted.emit(kinds and Subset(name, ids))

    def _open_bar(self, bar: Bar) -> None:
        self.groups_wanted.emit(Subset(bar.name, bar.figure.file_ids))

    def _ask_where(self) -> None:
        choose_new_file(self, self.tr("Save the report"), self._save_page, "report.html")

    def _save_page(self, path: Path) -> None:
        if self._made:
            work = partial(reporting.save_html, self._library.core, self._made.report, path)
            self._library.background.run(work, lambda _: desktop.open_path(path))


def _change(change: Change | Kind) -> str:
    return words.change(change) if isinstance(change, Change) else words.kind(change)


def _scaled(measure: Measure, named: Iterable[tuple[str, str, Figure]]) -> list[Bar]:
    """From the name, the detail and the figure of each. The longest bar is full."""
    own = [(name, detail, each, measure.repeated(each)) for name, detail, each in named if measure.is_in(each)]
    longest = max((sum(repeated) for *_, repeated in own), default=0.0)
    return [
        Bar(name, measure.say_repeats(each), each, repeated, longest, detail) for name, detail, each, repeated in own
    ]


def _longest_first(bars: Iterable[Bar]) -> list[Bar]:
    return sorted(bars, key=lambda bar: -sum(bar.repeated))
