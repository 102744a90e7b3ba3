"""Choosing which groups to list, and keeping the user's place while the list changes."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QFrame, QMenu

from provena_desktop.library.library import Review
from provena_desktop.library.review.listing import Covered, Order, Query, Subset, count_tiers, select_groups
from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.opinions import Answer, Opinions
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.spans import Span, merge
from provena_desktop.ui import theme
from provena_desktop.ui.review.group_list import GroupList
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import STRETCH, Choice, button, column, filter_field, row

_TIERS = list(Tier)


class _Listing(NamedTuple):
    review: Review
    tier: Tier
    groups: Sequence[Group]
    counts: Counter[Tier]
    row_of_key: dict[tuple[Tier, int, int], int]
    row_of_content: dict[int, int]
    selected_rows: list[Span]
    """Where the groups that were selected lie now."""


class Sidebar(QFrame):
    """The list of groups, with the controls that choose which are listed."""

    selection_changed = Signal()
    filter_left = Signal()

    def __init__(self, library: OpenLibrary) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self._library = library
        self.review = library.review
        """The one that the listed groups come from, which for a moment may be older than the library's."""
        self._query = Query()
        self._tier: Tier | None = None  # until there is one, the likeliest that has groups
        self._listings = Latest(library.quick, self)
        self._is_replacing = False
        self.list = GroupList(library)
        self.list.selectionModel().selectionChanged.connect(self._announce)
        self.filter = filter_field(self.tr("Filter by name or folder"))
        self.filter.textChanged.connect(partial(self._ask, "text"))
        self.filter.returnPressed.connect(self.filter_left)
        self.tiers = Choice(self.tr("Tier"), [words.tier(tier) for tier in Tier])
        for tier, chip in zip(Tier, self.tiers.buttons, strict=True):
            chip.setFont(theme.font(0.92))
            chip.setToolTip(words.tier_meaning(tier))
        self.tiers.changed.connect(self._choose_tier)
        self.moving = [
            *(
                action(self, words.tier(tier), partial(self.tiers.choose, place), str(place + 1))
                for place, tier in enumerate(Tier)
            ),
            action(self, self.tr("Next group"), partial(self.move_by, 1), "PgDown", "J"),
            action(self, self.tr("Previous group"), partial(self.move_by, -1), "PgUp", "Shift+J"),
        ]
        self.selecting = [
            action(self, self.tr("Filter"), self.filter.setFocus, QKeySequence.StandardKey.Find, "/"),
            action(self, self.tr("Select all groups"), self.list.selectAll, "Ctrl+Shift+A"),
            action(self, self.tr("Select the next group too"), partial(self._extend, 1), "Shift+PgDown"),
            action(self, self.tr("Select the previous group too"), partial(self._extend, -1), "Shift+PgUp"),
        ]
        self._order, self._limits = button("", look="flat"), button(self.tr("Show all"), look="flat")
        self.menus = QMenu(self.tr("Sort the groups"), self), QMenu(self.tr("Limit the groups"), self)
        self._no_limits: list[QAction] = []
        self._build_menus()
        self.subset = button("", partial(self.show_subset, None), "warning")
        self.subset.hide()
        top = column(self.filter, self.subset, self.tiers, row(self._order, STRETCH, self._limits), margins=(12, 0))
        self.setLayout(column(top, self.list, spacing=2, margins=(0, 10), grow=self.list))
        library.reloaded.connect(self._reload)

    def move_by(self, rows: int) -> None:
        self.list.go_to(self.list.row + rows)

    def show_subset(self, subset: Subset | None) -> None:
        """Lists only the groups behind a figure of the report, or all again."""
        self._tier = None
        self.filter.clear()
        for choice in self._no_limits:
            choice.trigger()
        self.subset.setVisible(subset is not None)
        name = self.fontMetrics().elidedText(
            figures.plain(subset.name if subset else ""), Qt.TextElideMode.ElideMiddle, 200
        )
        self.subset.setText(self.tr("Only: {0}").format(name.replace("&", "&&")) + "  ✕")
        self._ask("subset", subset)

    def _build_menus(self) -> None:
        orders = {
            Order.SPACE: self.tr("Most space to free first"),
            Order.NAME: self.tr("By name"),
            Order.FOLDER: self.tr("By folder"),
            Order.SIZE: self.tr("Largest first"),
            Order.COVERAGE: self.tr("Highest coverage first"),
            Order.UNREVIEWED: self.tr("Not yet reviewed first"),
            Order.ADVICE: self.tr("By second opinion"),
        }
        self._orders = orders
        sorting, limits = self.menus
        self._add_choices(sorting, "order", orders)
        self._add_choices(
            limits, "unreviewed_only", {False: self.tr("Reviewed or not"), True: self.tr("Not yet reviewed")}
        )
        sizes = {10**power: self.tr("{0} or more").format(figures.size(10**power)) for power in (7, 8, 9)}
        self._add_choices(limits, "least_bytes", {0: self.tr("Any size"), **sizes})
        coverages = {
            Covered.ANY: self.tr("Any coverage"),
            Covered.WHOLLY: self.tr("Every file wholly covered"),
            Covered.PARTLY: self.tr("Some file only partly covered"),
        }
        self._add_choices(limits, "covered", coverages)
        advice = {answer: self.tr("Second opinion: {0}").format(words.answer(answer)) for answer in Answer}
        self._add_choices(limits, "advice", {None: self.tr("Any second opinion, or none"), **advice})
        for opener, menu in zip((self._order, self._limits), self.menus, strict=True):
            opener.setMenu(menu)
            opener.setAccessibleName(menu.title())
        self._label_menus()

    def _add_choices(self, menu: QMenu, field: str, choices: dict[Any, str]) -> None:
        menu.addSeparator()
        exclusive = QActionGroup(menu)
        for value, text in choices.items():
            choice = exclusive.addAction(action(menu, text, partial(self._ask, field, value)))
            choice.setCheckable(True)
            choice.setChecked(value == getattr(self._query, field))
            self._no_limits += [choice] if choice.isChecked() and field != "order" else []

    def _label_menus(self) -> None:
        is_limited = self._query._replace(text="", order=Order.SPACE, subset=None) != Query()
        self._order.setText(f"{self._orders[self._query.order]} ▾")
        self._limits.setText(f"{self.tr('Filtered') if is_limited else self.tr('Show all')} ▾")

    def _ask(self, field: str, value: Any) -> None:
        self._query = self._query._replace(**{field: value})
        self._label_menus()
        self._list_groups(keeps_place=False)

    def _choose_tier(self, place: int) -> None:
        if not self._is_replacing:
            self._tier = _TIERS[place]
            self._list_groups(keeps_place=False)

    def _reload(self) -> None:
        self._list_groups(keeps_place=True)

    def _list_groups(self, keeps_place: bool) -> None:
        library, selected = self._library, self.list.selected if keeps_place else []
        work = partial(
            _make_listing, library.review, library.marks, library.opinions, self._query, self._tier, selected
        )
        self._listings.run(work, lambda listing: self._show(listing, keeps_place, selected))

    def _show(self, listing: _Listing, keeps_place: bool, was_selected: Sequence[Group]) -> None:
        view = self.list
        current, selected, offset = view.current, view.selected, view.rowViewportPosition(max(view.row, 0))
        if keeps_place and len(selected) > 1 and selected != was_selected:
            self._reload()
            return
        place = 0
        if keeps_place and current:
            place = listing.row_of_key.get(current.key, listing.row_of_content.get(current.anchor.content.id, view.row))
        self._is_replacing, self.review = True, listing.review
        self._tier = listing.tier if listing.groups else self._tier
        self.tiers.choose(_TIERS.index(listing.tier))
        for tier, chip in zip(Tier, self.tiers.buttons, strict=True):
            chip.setText(f"{words.tier(tier)} {figures.number(listing.counts[tier])}")
        is_filtered = self._query._replace(order=Order.SPACE) != Query()
        view.when_empty = self.tr("No group here passes the filter.") if is_filtered else self.tr("No groups here.")
        view.show_items(listing.groups, place)
        if keeps_place and current and listing.groups:
            view.verticalScrollBar().setValue(view.row * view.rowHeight(0) - offset)
            if len(selected) > 1:
                self._select(listing.selected_rows)
        self._is_replacing = False
        self.selection_changed.emit()

    def _select(self, rows: list[Span]) -> None:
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


def _make_listing(
    review: Review, marks: Marks, opinions: Opinions, query: Query, tier: Tier | None, selected: Sequence[Group]
) -> _Listing:
    wanted = select_groups(review.groups, marks, opinions, query)
    counts = count_tiers(wanted)
    tier = tier or next((tier for tier in (Tier.COPIES, *Tier) if counts[tier]), Tier.COPIES)
    if len(selected) == 1 and selected[0].tier is tier is Tier.EXACT:
        # When a scan finds one more copy, the group under review changes tier, and the list goes with it.
        content = selected[0].anchor.content.id
        grown = (group for group in wanted if group.tier is Tier.COPIES)
        tier = Tier.COPIES if any(lane.content.id == content for group in grown for lane in group.members) else tier
    listed = [group for group in wanted if group.tier is tier]
    row_of_key = {group.key: row for row, group in enumerate(listed)}
    row_of_content = {lane.content.id: row for row, group in enumerate(listed) for lane in group.members}
    rows = (row_of_key[key] for group in selected if (key := group.key) in row_of_key)
    return _Listing(review, tier, listed, counts, row_of_key, row_of_content, merge(Span(row, row + 1) for row in rows))
