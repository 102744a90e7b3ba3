"""The three stages of scanning: how much each has covered, and what may still be missing."""

import math
from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from provena_desktop.jobs.job import Progress
from provena_desktop.library.scan import coverage
from provena_desktop.model.stages import MAY_MISS, Covered, ScanStage, first_unfinished
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.scanner import Scanner
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import STRETCH, Label, Line, column, progress_bar, row, set_look

_NEARLY = 0.99  # the most that an unfinished stage shows
_CELL_WIDTH = 210


class _Cell(QWidget):
    def __init__(self, title: str, meaning: str) -> None:
        super().__init__()
        self.state, self._bar = Line(look="muted", scale=0.92), progress_bar(title)
        self._bar.setMaximum(1000)
        heading = Line(title, scale=0.92, bold=True)
        for part in self, heading:
            part.setToolTip(figures.tooltip(meaning))
        self.setFixedWidth(_CELL_WIDTH)
        self.setLayout(column(STRETCH, row(heading, STRETCH, self.state), self._bar, STRETCH, spacing=3))

    def show_state(self, share: float, text: str) -> None:
        self._bar.setValue(round(1000 * share))
        self.state.setText(text)
        set_look(self.state, "good" if share == 1 else "muted")


class StageStrip(QFrame):
    """A strip that is shown for as long as any file has not been read in full."""

    def __init__(self, library: OpenLibrary, scanner: Scanner) -> None:
        super().__init__()
        self._library, self._scanner = library, scanner
        self._covered: Mapping[ScanStage, Covered] = {}
        self._counts = Latest(library.quick, self)
        self.cells = {
            ScanStage.EXACT: _Cell(
                self.tr("1. Identical files"), self.tr("Compares the files that have the same size.")
            ),
            ScanStage.QUICK: _Cell(
                self.tr("2. Likely copies"),
                self.tr("Reads small files whole, and large ones if a few of their key frames are found elsewhere."),
            ),
            ScanStage.FULL: _Cell(self.tr("3. Everything"), self.tr("Reads all the rest, at low priority.")),
        }
        self.may_miss = Label(look="muted", scale=0.92)
        self.setLayout(row(*self.cells.values(), self.may_miss, spacing=20, margins=(14, 6), grow=self.may_miss))
        library.reloaded.connect(self._count)
        scanner.changed.connect(self._refresh)
        self.hide()

    def _count(self) -> None:
        self._counts.run(partial(coverage.covered, self._library.core), self._take)

    def _take(self, covered: Mapping[ScanStage, Covered]) -> None:
        self._covered = covered
        self._refresh()

    def _refresh(self) -> None:
        unfinished = first_unfinished(self._covered)
        self.setVisible(unfinished is not None)
        if unfinished is None:
            return
        self.may_miss.setText(words.said(MAY_MISS[unfinished]))
        progress = None if self._scanner.is_paused else self._scanner.progress
        for stage, (files_left, share) in self._covered.items():
            if not files_left:
                self.cells[stage].show_state(1.0, self.tr("Done"))
            elif progress and progress.scan_stage is stage:
                self._show_running(stage, share, progress)
            else:
                share = min(share, _NEARLY)
                self.cells[stage].show_state(share, figures.percent(share) if share else self.tr("Waiting"))

    def _show_running(self, stage: ScanStage, share: float, progress: Progress) -> None:
        # The exact stage leaves no trace of the files that it has no need to read.
        share = min(progress.share if stage is ScanStage.EXACT else share, _NEARLY)
        left = self.tr("{0} left").format(figures.duration(math.ceil(progress.seconds_left or 0)))
        self.cells[stage].show_state(
            share, figures.joined(figures.percent(share), left if progress.seconds_left else "")
        )
