"""The pages' tabs, and how the scan is getting on."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QTabBar

from provena_desktop.ui import theme
from provena_desktop.ui.frame.stage_strip import StageStrip
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.scanner import Scanner
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.controls import (
    STRETCH,
    Line,
    button,
    button_for,
    column,
    progress_bar,
    row,
    set_look,
    show_progress,
)


class TopBar(QFrame):
    """The bar with the pages' tabs and the scan's progress."""

    failures_wanted = Signal()

    def __init__(self, library: OpenLibrary, scanner: Scanner, add_folder: QAction) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self._library, self._scanner = library, scanner
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setFont(theme.font(1.08, bold=True))
        self.tabs.setAccessibleName(self.tr("Pages"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.status, self._bar = Line(look="muted"), progress_bar(self.tr("Progress of the scan"))
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._bar.setMinimumWidth(220)
        self.pause = button("", scanner.toggle_pause)
        self.stop = button(self.tr("Stop"), scanner.stop)
        self.resume = button(self.tr("Scan now"), scanner.start)
        self.failures = button("", self.failures_wanted.emit, "warning")
        add = button_for(add_folder, made=button(self.tr("+ Add folder")))
        progress = column(STRETCH, self.status, self._bar, STRETCH, spacing=4)
        buttons = row(self.pause, self.stop, self.resume, self.failures, spacing=6)
        self.stages = StageStrip(library, scanner)
        top = row(add, self.tabs, STRETCH, progress, buttons, spacing=12, margins=(12, 0))
        self.setLayout(column(top, self.stages, spacing=0))
        scanner.changed.connect(self._refresh)
        library.reloaded.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scanner, failed = self._scanner, self._library.summary.failed_count
        for part in (self._bar, self.pause, self.stop):
            part.setVisible(scanner.is_running)
        has_stopped = bool(scanner.problem) or not scanner.is_watching
        self.resume.setVisible(has_stopped and not scanner.is_running and bool(self._library.folders))
        set_look(self.status, "warning" if scanner.problem else "muted")
        self.pause.setText(self.tr("Resume") if scanner.is_paused else self.tr("Pause"))
        self.failures.setVisible(failed > 0)
        self.failures.setText(self.tr("{0} failed").format(figures.number(failed)))
        show_progress(self._bar, scanner.progress)
        self.status.setText(self._describe())

    def _describe(self) -> str:
        scanner, library = self._scanner, self._library
        if scanner.is_running:
            return self.tr("Paused") if scanner.is_paused else words.progress(scanner.progress)
        if not library.folders:
            return ""
        offline = sum(not folder.online for folder in library.folders)
        return figures.joined(
            figures.files(library.summary.file_count),
            self.tr("folders offline: {0}").format(offline) if offline else "",
            scanner.problem or (self.tr("watching for changes") if scanner.is_watching else self.tr("not watching")),
        )
