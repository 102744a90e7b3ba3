"""The controls that say which groups to list, and in what order."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from provena_desktop.kinds import EVERY_MEDIUM
from provena_desktop.library.library import real_path
from provena_desktop.library.review.listing import Covered, Order, Query, Subset
from provena_desktop.model.advice.opinions import Answer
from provena_desktop.model.rules.scope import Scope
from provena_desktop.ui.dialogs.choosers import choose_folder
from provena_desktop.ui.state.tasks import Pool
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import button, filter_field


class QueryBar(QObject):
    """Holds the query, and the widgets that change it. The sidebar lays them out."""

    changed = Signal()

    def __init__(self, owner: QWidget, pool: Pool) -> None:
        super().__init__(owner)
        self._owner, self._pool = owner, pool
        self.query = Query()
        self.filter = filter_field(self.tr("Filter by name or folder"))
        self.filter.textChanged.connect(partial(self._ask, "text"))
        self.order, self.limits = button("", look="flat"), button("", look="flat")
        self.subset = button("", look="warning")
        self.folder = button("", partial(self._ask, "drop_from", None), "warning")
        self.menus = QMenu(self.tr("Sort the groups"), owner), QMenu(self.tr("Limit the groups"), owner)
        self._no_limits: list[QAction] = []
        self._orders = {
            Order.SPACE: self.tr("Most space to free first"),
            Order.NAME: self.tr("By name"),
            Order.FOLDER: self.tr("By folder"),
            Order.SIZE: self.tr("Largest first"),
            Order.COVERAGE: self.tr("Highest coverage first"),
            Order.UNREVIEWED: self.tr("Not yet reviewed first"),
            Order.ADVICE: self.tr("By second opinion"),
        }
        self._add_choices(self.menus[0], "order", self._orders)
        self._add_limits(self.menus[1])
        for opener, menu in zip((self.order, self.limits), self.menus, strict=True):
            opener.setMenu(menu)
            opener.setAccessibleName(menu.title())
        self._label()

    def show_only(self, subset: Subset | None) -> None:
        """Lifts every other limit."""
        self.filter.clear()
        for choice in self._no_limits:
            choice.trigger()
        self._ask("drop_from", None)
        self._ask("subset", subset)

    def _add_limits(self, menu: QMenu) -> None:
        media = {name: self.tr("{0} only").format(words.medium(name)) for name in EVERY_MEDIUM}
        self._add_choices(menu, "medium", {None: self.tr("Every medium"), **media})
        reviewed = {False: self.tr("Reviewed or not"), True: self.tr("Not yet reviewed")}
        self._add_choices(menu, "unreviewed_only", reviewed)
        scopes = {
            Scope.ALL: self.tr("Copies anywhere"),
            Scope.ACROSS: self.tr("Across followed folders only"),
            Scope.WITHIN: self.tr("Within one followed folder only"),
        }
        self._add_choices(menu, "scope", scopes)
        action(menu, self.tr("Has a copy in a folder…"), self._choose_folder)
        sizes = {10**power: self.tr("{0} or more").format(figures.size(10**power)) for power in (7, 8, 9)}
        self._add_choices(menu, "least_bytes", {0: self.tr("Any size"), **sizes})
        coverages = {
            Covered.ANY: self.tr("Any coverage"),
            Covered.WHOLLY: self.tr("Every file wholly covered"),
            Covered.PARTLY: self.tr("Some file only partly covered"),
        }
        self._add_choices(menu, "covered", coverages)
        advice = {answer: self.tr("Second opinion: {0}").format(words.answer(answer)) for answer in Answer}
        self._add_choices(menu, "advice", {None: self.tr("Any second opinion, or none"), **advice})

    def _add_choices(self, menu: QMenu, field: str, choices: dict[Any, str]) -> None:
        menu.addSeparator()
        exclusive = QActionGroup(menu)
        for value, text in choices.items():
            choice = exclusive.addAction(action(menu, text, partial(self._ask, field, value)))
            choice.setCheckable(True)
            choice.setChecked(value == getattr(self.query, field))
            self._no_limits += [choice] if choice.isChecked() and field != "order" else []

    def _choose_folder(self) -> None:
        def take(folder: Path) -> None:
            self._pool.run(partial(real_path, folder), partial(self._ask, "drop_from"), owner=self)

        choose_folder(self._owner, self.tr("Choose a folder"), take)

    def _ask(self, field: str, value: Any) -> None:
        self.query = self.query._replace(**{field: value})
        self._label()
        self.changed.emit()

    def _label(self) -> None:
        query, folder = self.query, self.query.drop_from
        is_limited = query._replace(text="", order=Order.SPACE, subset=None, medium=None) != Query()
        shown = words.medium(query.medium) if query.medium else self.tr("Show all")
        self.order.setText(f"{self._orders[query.order]} ▾")
        self.limits.setText((self.tr("Filtered") if is_limited else shown) + " ▾")
        _name(self.subset, self.tr("Only: {0}"), query.subset.name if query.subset else "")
        _name(self.folder, self.tr("A copy in: {0}"), (folder.name or str(folder)) if folder else "")
        self.folder.setToolTip(figures.tooltip(str(folder or "")))


def _name(limit: QPushButton, text: str, name: str) -> None:
    """Shows the button that lifts a limit while there is one to name."""
    shown = limit.fontMetrics().elidedText(figures.plain(name), Qt.TextElideMode.ElideMiddle, 180)
    limit.setText(text.format(shown.replace("&", "&&")) + "  ✕")
    limit.setVisible(bool(name))
