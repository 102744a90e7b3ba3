"""What to suggest: how far a copy may differ, where it may lie, and the order of the keeper rules."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFrame, QRadioButton

from provena_desktop.library.review.marking import Wish
from provena_desktop.model.groups import Group
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, KeeperRule
from provena_desktop.model.rules.scope import Reach, Scope
from provena_desktop.model.rules.suggestions import Level
from provena_desktop.ui.dialogs.suggest.folder_choice import FolderChoice
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import STRETCH, Label, button, button_for, column, row
from provena_desktop.ui.widgets.rows import Column, Table


class Options(QFrame):
    """The left side of the Suggest dialog."""

    changed = Signal()

    def __init__(self, order: Sequence[KeeperRule], selected: Sequence[Group], reach: Reach) -> None:
        super().__init__()
        self.order, self._selected = list(order), selected
        self.levels = QButtonGroup(self)
        names = self.tr("Exact copies only"), self.tr("Also plain copies"), self.tr("Also edited versions")
        for place, name in enumerate(names):
            self.levels.addButton(QRadioButton(name), place)
        self.levels.button(1).setChecked(True)
        self.levels.button(1).setToolTip(self.tr("Re-encoded, resized or trimmed"))
        self.levels.button(2).setToolTip(self.tr("Mirrored, cropped, straightened, recoloured, captioned or retimed"))
        self.levels.idToggled.connect(lambda _, is_down: self.changed.emit() if is_down else None)
        self._only_selected = QCheckBox(self.tr("Only the selected groups"))
        self._only_selected.setChecked(len(selected) > 1)
        self._only_selected.toggled.connect(lambda: self.changed.emit())
        scopes = {
            Scope.ALL: self.tr("Anywhere"),
            Scope.ACROSS: self.tr("For a copy in another folder"),
            Scope.WITHIN: self.tr("For a copy in the same folder"),
        }
        self.where = FolderChoice(self.tr("Where"), scopes, self.tr("Only from a folder…"), self.tr("Only from {0}"))
        self.where.choose(reach.drop_from or reach.scope)
        self.where.changed.connect(self.changed)
        self.rules: Table[KeeperRule] = Table(self.tr("Keeper rules, in order"), [Column("", self._numbered)])
        self.rules.horizontalHeader().hide()
        self.rules.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.rules.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.rules.fit_rows(len(KEEPER_RULES))
        self.rules.show_items(self.order)
        moves = row(
            button_for(action(self, self.tr("Up"), partial(self._move_rule, -1), "Ctrl+Up")),
            button_for(action(self, self.tr("Down"), partial(self._move_rule, 1), "Ctrl+Down")),
            button(self.tr("Reset"), lambda: self._set_order(list(KEEPER_RULES), 0)),
        )
        self.setLayout(
            column(
                Label(self.tr("Drop"), bold=True),
                column(*self.levels.buttons(), self._only_selected, spacing=0),
                self.where,
                Label(self.tr("Keep by the first rule that decides"), bold=True),
                self.rules,
                moves,
                STRETCH,
            )
        )
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 36)

    @property
    def wish(self) -> Wish:
        is_limited, where = self._only_selected.isChecked(), self.where.value
        among = {lane.file.id for group in self._selected for lane in group.members} if is_limited else None
        wish = Wish(list(Level)[self.levels.checkedId()], among)
        return wish._replace(drop_from=where) if isinstance(where, Path) else wish._replace(scope=where)

    def _numbered(self, rule: KeeperRule) -> str:
        return f"{self.order.index(rule) + 1}.  {words.keeper_rule(rule)}"

    def _move_rule(self, places: int) -> None:
        order, place = list(self.order), self.rules.row
        if 0 <= place + places < len(order):
            order.insert(place + places, order.pop(place))
            self._set_order(order, place + places)

    def _set_order(self, order: list[KeeperRule], place: int) -> None:
        self.order = order
        self.rules.show_items(order, place)
        self.changed.emit()
