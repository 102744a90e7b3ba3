"""The tiers and their groups, how far the review has come, and keeping the user's place while the list changes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame

from provena_desktop.library.review.listing import Query, Subset
from provena_desktop.library.review.tiers import Listing, Tally, find_unreviewed, make_listing, take_tally
from provena_desktop.model.advice.opinions import Opinions
from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.rules.scope import Reach
from provena_desktop.model.spans import Span
from provena_desktop.ui import theme
from provena_desktop.ui.review.group_list import GroupList
from provena_desktop.ui.review.query_bar import QueryBar
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import STRETCH, Choice, Line, column, row

_TIERS = list(Tier)


class Sidebar(QFrame):
    """The list of groups, with the controls that choose which are listed."""

    selection_changed = Signal()
    filter_left = Signal()
    progress_changed = Signal(int, int)
    """With the new `progress`."""

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._library = library
        self.review = library.to_list
        """The one that the listed groups come from, which for a moment may be older than the library's."""
        self.progress = 0, 0
        """How many groups of the tier in view are reviewed, and how many it has."""
        self._tier: Tier | None = None  # until there is one, the first that has groups
        self._shown: tuple[Listing, Tally] | None = None
        self._listings, self._tallies = Latest(library.quick, self), Latest(library.quick, self)
        self._is_replacing = False
        self._keeps_place = True  # until a list that the user asked for is shown, even if a reload overtakes it
        self._wanted: Group | None = None
        self._asked: tuple[Sequence[Group], Query, Opinions] = (), Query(), {}
        self.list = GroupList(library)
        self.list.selectionModel().selectionChanged.connect(self._announce)
        self._bar = bar = QueryBar(self, library.quick)
        self.filter, self.subset, self.menus = bar.filter, bar.subset, bar.menus
        bar.changed.connect(self._list_afresh)
        self.filter.returnPressed.connect(self.filter_left)
        self.subset.clicked.connect(lambda: self.show_subset(None))
        self.tiers = Choice(self.tr("Tier"), [f"{words.tier(tier)}\n" for tier in Tier])
        for chip in self.tiers.buttons:
            chip.setFont(theme.font(0.92))
        self.tiers.changed.connect(self._choose_tier)
        self.moving = [
            *(
                action(self, words.tier(tier), partial(self.tiers.choose, place), str(place + 1))
                for place, tier in enumerate(Tier)
            ),
            action(self, self.tr("Next group"), partial(self.move_by, 1), "PgDown", "J"),
            action(self, self.tr("Previous group"), partial(self.move_by, -1), "PgUp", "Shift+J"),
        ]
        self._select_all = action(self, self.tr("Select all groups"), self.list.selectAll, "Ctrl+Shift+A")
        self.selecting = [
            action(self, self.tr("Filter"), self.filter.setFocus, QKeySequence.StandardKey.Find, "/"),
            self._select_all,
            action(self, self.tr("Select the next group too"), partial(self._extend, 1), "Shift+PgDown"),
            action(self, self.tr("Select the previous group too"), partial(self._extend, -1), "Shift+PgUp"),
        ]
        self.counted, self.reviewed = Line(look="muted", scale=0.92), Line(scale=0.92)
        counts, menus = row(self.counted, STRETCH, self.reviewed, margins=(5, 0)), row(bar.order, STRETCH, bar.limits)
        top = column(self.filter, self.subset, bar.folder, self.tiers, counts, menus, spacing=6, margins=(12, 0))
        self.setLayout(column(top, self.list, spacing=2, margins=(0, 10), grow=self.list))
        library.head_loaded.connect(self._list_groups)
        library.reloaded.connect(self._follow)
        library.marks_changed.connect(self._count_again)

    @property
    def reach(self) -> Reach:
        """The scope and the folder to which the list is limited."""
        return Reach(self._bar.query.scope, self._bar.query.drop_from, self._library.folders)

    def move_by(self, rows: int) -> None:
        self.list.go_to(self.list.row + rows)

    def next_unreviewed(self) -> bool:
        """Goes to the next group that is not reviewed, in this tier or else another. Says whether there was one."""
        if not self._shown or not (found := find_unreviewed(*self._shown, self._library.marks, self.list.row)):
            return False
        listing, (tier, place) = self._shown[0], found
        if tier is listing.tier:
            self.list.go_to(place)
        else:
            self._tier = tier
            self._list_afresh(listing.tiers[tier][place])
        return True

    def show_subset(self, subset: Subset | None) -> None:
        """Lists only the groups behind a figure of the report, or all again."""
        self._tier = None
        self._bar.show_only(subset)

    def _choose_tier(self, place: int) -> None:
        if not self._is_replacing:
            self._tier = _TIERS[place]
            self._list_afresh()

    def _list_afresh(self, wanted: Group | None = None) -> None:
        self._keeps_place, self._wanted = False, wanted
        self._list_groups()

    def _follow(self) -> None:
        """Most of what a scan writes changes no group."""
        library, (entries, query, opinions) = self._library, self._asked
        is_same = entries is library.to_list.entries and (query.folders, opinions) == (
            library.folders,
            library.opinions,
        )
        if is_same and not query.heeds_marks:
            self.selection_changed.emit()
        else:
            self._list_groups()

    def _list_groups(self) -> None:
        library, selected = self._library, self.list.selected if self._keeps_place else []
        query, marks = self._bar.query._replace(folders=library.folders), library.marks
        self._asked = library.to_list.entries, query, library.opinions
        make = partial(make_listing, library.to_list, marks, library.opinions, query, self._tier, selected)

        def take(made: tuple[Listing, Tally]) -> None:
            if self._keeps_place and len(now := self.list.selected) > 1 and now != selected:
                self._list_groups()
                return
            self._tallies.forget()
            self._show_tally(*made)
            self._show(made[0])
            if library.marks is not marks:
                self._count_again()

        self._listings.run(lambda: (listing := make(), take_tally(listing, marks)), take)

    def _show(self, listing: Listing) -> None:
        view = self.list
        selected, offset = view.selected, view.rowViewportPosition(max(view.row, 0))
        keeps_place = self._keeps_place and view.current is not None and view.current.tier is listing.tier
        place = listing.row_of_key.get(self._wanted.key, 0) if self._wanted else 0
        if keeps_place:
            place = listing.row_after(view.items, view.row)
        self._is_replacing, self.review = True, listing.review
        self._keeps_place, self._wanted = True, None
        self._tier = listing.tier if listing.groups else self._tier
        self._show_counts(listing)
        view.is_whole = listing.review.is_whole
        self._select_all.setEnabled(view.is_whole)
        view.when_empty = self._why_empty()
        view.show_groups(listing.groups, listing.namesakes, place)
        if keeps_place and listing.groups:
            view.verticalScrollBar().setValue(view.row * view.rowHeight(0) - offset)
            if len(selected) > 1:
                self._select(listing.selected_rows)
        self._is_replacing = False
        self.selection_changed.emit()

    def _why_empty(self) -> str:
        if not self.review.is_whole:
            return self.tr("Still loading the groups…")
        is_filtered = self._bar.query.is_filtered
        return self.tr("No group here passes the filter.") if is_filtered else self.tr("No groups here.")

    def _show_counts(self, listing: Listing) -> None:
        self.tiers.choose(_TIERS.index(listing.tier))
        for tier, chip in zip(Tier, self.tiers.buttons, strict=True):
            count = len(listing.tiers[tier])
            counted = figures.joined(figures.groups(count), figures.files(listing.file_counts[tier]))
            counted = counted if self.review.is_whole else self.tr("Still loading the groups…")
            chip.setText(f"{words.tier(tier)}\n{figures.number(count) if self.review.is_whole else '…'}")
            chip.setAccessibleName(figures.joined(words.tier(tier), counted))
            chip.setToolTip(figures.tooltip(counted, words.tier_meaning(tier)))
            if tier is listing.tier:
                self.counted.setText(counted)

    def _count_again(self) -> None:
        if self._shown:
            listing, earlier = self._shown
            count = partial(take_tally, listing, self._library.marks, earlier)
            self._tallies.run(count, partial(self._show_tally, listing))

    def _show_tally(self, listing: Listing, tally: Tally) -> None:
        self._shown, before = (listing, tally), self.progress
        self.progress = (tally.reviewed, tally.groups) if listing.review.is_whole else (0, 0)
        text = self.tr("{0} of {1} reviewed").format(*map(figures.number, self.progress))
        self.reviewed.setText(text if self.progress[1] else "")
        if self.progress != before:
            self.progress_changed.emit(*self.progress)

    def _select(self, rows: Sequence[Span]) -> None:
        selection, model = QItemSelection(), self.list.model()
        for start, end in rows:
            selection.select(model.index(int(start), 0), model.index(int(end) - 1, 0))
        self.list.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)

    def _extend(self, rows: int) -> None:
        if (index := self.list.model().index(self.list.row + rows, 0)).isValid():
            self.list.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.Select)

    def _announce(self) -> None:
        if not self._is_replacing:
            self.selection_changed.emit()
