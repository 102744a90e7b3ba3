"""Every file with its status, the pairs that were dismissed, and the projects."""

from collections import Counter
from functools import partial

from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from provena_desktop.kinds import EVERY_MEDIUM
from provena_desktop.library.review.listing import MOST_IMPORTED, Dismissal, FileListing, list_files
from provena_desktop.model.files import File, Status
from provena_desktop.ui import desktop
from provena_desktop.ui.dialogs.timeline import offer_timeline
from provena_desktop.ui.library_page.projects import Projects
from provena_desktop.ui.review.views import FOOTAGE, views_of
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.responsiveness import free_gradually
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, format_words, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Choice, Line, button, column, filter_field, row
from provena_desktop.ui.widgets.rows import Column, Table

_STATUSES = None, Status.FAILED, Status.OFFLINE, Status.PENDING, Status.IMPORTED


class Files(QWidget):
    """The table of the library's files, filtered by status and name, and those of dismissed pairs and projects."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self._library = library
        self._listings = Latest(library.quick, self)
        self._listing = FileListing((), {}, Counter(), ())
        self._titles = [*(words.status(each) if each else self.tr("All") for each in _STATUSES)]
        self._titles += self.tr("Not duplicates"), self.tr("Projects")
        self.kinds = Choice(self.tr("Which files"), self._titles)
        self.media = QComboBox()
        self.media.setAccessibleName(self.tr("Medium"))
        self.media.addItem(self.tr("Every medium"))
        for name in EVERY_MEDIUM:
            self.media.addItem(words.medium(name), name)
        self.filter = filter_field(self.tr("Filter by name or folder"))
        self.filter.setMinimumWidth(180)
        action(self, self.tr("Filter"), self.filter.setFocus, QKeySequence.StandardKey.Find)
        self.table: Table[File] = Table(
            self.tr("Files"),
            [
                Column(self.tr("Name"), lambda file: file.path.name, 280, lambda file: [file.name, *file.other_names]),
                Column(self.tr("Folder"), library.short_folder, 220),
                Column(
                    self.tr("Format"), lambda file: format_words.particulars(file, self._listing.content_of(file)), 270
                ),
                Column(self.tr("Status"), self._status, warns=lambda file: file.status is Status.FAILED),
            ],
            self.tr("No files here."),
        )
        self.dismissals: Table[Dismissal] = Table(
            self.tr("Not duplicates"),
            [Column(self.tr("One file"), lambda pair: pair.a.name), Column(self.tr("The other"), lambda p: p.b.name)],
            self.tr("Pairs that you call not duplicates are listed here, and can be taken back."),
        )
        self._tables = QStackedWidget()
        self._tables.addWidget(self.table)
        self._tables.addWidget(self.dismissals)
        self.projects = Projects(library)
        self._tables.addWidget(self.projects)
        self._timeline = button(self.tr("Save as timeline…"), self._offer_timeline)
        self.retry = button(self.tr("Retry"), self._retry)
        self._reveal = button(self.tr("Show the folder"), partial(self._open, True))
        self.take_back = button(self.tr("Take back"), self._take_back)
        tools = row(self.retry, self._timeline, self._reveal, self.take_back, spacing=6)
        filters = row(self.media, self.filter, grow=self.filter)
        top = row(Line(self.tr("Files"), scale=1.35, bold=True), self.kinds, filters, tools, spacing=16, grow=filters)
        note = self.tr("Only the first {0} imported videos are listed. The filter searches them all.")
        self._note = Line(note.format(figures.number(MOST_IMPORTED)), "muted")
        self.setLayout(column(top, self._tables, self._note))
        self.table.activated.connect(lambda: self._open(False))
        self.table.selectionModel().selectionChanged.connect(self._refresh_tools)
        self.kinds.changed.connect(self._list)
        self.media.currentIndexChanged.connect(self._list)
        self.filter.textChanged.connect(self._list)
        self.filter.textChanged.connect(self.projects.narrow)
        library.reloaded.connect(self._list)
        self._show(self._listing)

    def show_failures(self) -> None:
        self.filter.clear()
        self.media.setCurrentIndex(0)
        self.kinds.choose(_STATUSES.index(Status.FAILED))
        self.table.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _status(self, file: File) -> str:
        is_damaged = self._listing.content_of(file).facts.damaged
        projects = self._library.uses.of(file.name, *file.other_names)
        return figures.joined(
            words.status(file.status),
            words.said(file.problem or ""),
            self.tr("damaged") if is_damaged else "",
            words.used_by(projects) if projects else "",
        )

    def _list(self) -> None:
        core, text, place = self._library.core, self.filter.text(), self.kinds.index
        medium = self.media.currentData()

        def work() -> FileListing:
            listing = list_files(core, text, _STATUSES[place] if place < len(_STATUSES) else None, medium)
            free_gradually(listing, [listing.files, listing.contents])
            return listing

        self._tables.setCurrentIndex(max(place - len(_STATUSES) + 1, 0))
        if self.isVisible():
            self._listings.run(work, self._show)

    def _show(self, listing: FileListing) -> None:
        self._listing, counts = listing, listing.counts
        self.table.show_items(listing.files)
        self.dismissals.show_items(listing.dismissals)
        numbers = [*(counts[each] if each else counts.total() for each in _STATUSES), len(listing.dismissals)]
        numbers.append(len(self._library.uses.projects))
        for chip, title, number in zip(self.kinds.buttons, self._titles, numbers, strict=True):
            chip.setText(f"{title} {figures.number(number)}")
        imported = self.kinds.buttons[_STATUSES.index(Status.IMPORTED)]
        imported.setVisible(counts[Status.IMPORTED] > 0 or imported.isChecked())
        self._note.setVisible(counts[Status.IMPORTED] > MOST_IMPORTED)
        self._refresh_tools()

    def _selected_failures(self) -> list[File]:
        return [file for file in self.table.selected if file.status is Status.FAILED]

    def _refresh_tools(self) -> None:
        lists_files = self._tables.currentWidget() is self.table
        self.retry.setVisible(lists_files and bool(self._selected_failures()))
        self._reveal.setVisible(lists_files)
        self.take_back.setVisible(self._tables.currentWidget() is self.dismissals)
        self.media.setEnabled(self._tables.currentWidget() is not self.projects)
        file = self.table.current
        is_video = file is not None and views_of(file, self._listing.content_of(file)) is FOOTAGE
        self._timeline.setVisible(lists_files and is_video and not self._selected_failures())
        self._timeline.setEnabled(file is not None and file.is_at_hand)
        self._reveal.setEnabled(bool(self.table.items))
        self.take_back.setEnabled(bool(self.dismissals.items))

    def _retry(self) -> None:
        failures = self._selected_failures()
        self._library.change(lambda core: core.retry(failures), needs_scan=True)

    def _open(self, its_folder: bool) -> None:
        if file := self.table.current:
            desktop.open_file(file, its_folder)

    def _offer_timeline(self) -> None:
        if file := self.table.current:
            offer_timeline(self, self._library, file.path)

    def _take_back(self) -> None:
        self._library.set_dismissed({dismissal.contents for dismissal in self.dismissals.selected}, False)
