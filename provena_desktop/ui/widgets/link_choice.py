"""The choice, in a plan, of leaving links in place of identical files."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QRadioButton, QWidget

from provena_desktop.model.places.links import Link
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.controls import STRETCH, Line, column, panel, row


class LinkChoice(QWidget):
    """A box to tick, and then each kind of link with what it means, and why it cannot be made."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chosen: Link | None = None
        self.box = QCheckBox(self.tr("Leave a &link in place of each identical file, so that its path still works"))
        self.kinds = {kind: QRadioButton(words.said(kind.label)) for kind in Link.AUTO.choices}
        self._meanings = {kind: Line(look="muted") for kind in self.kinds}
        grid = QGridLayout()
        grid.setContentsMargins(24, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setHorizontalSpacing(16)
        grid.setColumnStretch(1, 1)
        for place, (kind, choice) in enumerate(self.kinds.items()):
            grid.addWidget(choice, place, 0)
            grid.addWidget(self._meanings[kind], place, 1)
            choice.clicked.connect(partial(self._choose, kind))
        self._options = panel("", grid)
        self.setLayout(column(row(self.box, STRETCH), self._options, spacing=2))
        self._options.hide()
        self.box.toggled.connect(self._toggle)

    @property
    def is_undecided(self) -> bool:
        """Whether links are wanted, and `offer` has yet to say which are possible."""
        return self.box.isChecked() and self.chosen is None

    def offer(self, obstacles: Mapping[Link, str]) -> None:
        """Chooses the first kind that nothing stands in the way of, so a clone where there can be one."""
        for kind, choice in self.kinds.items():
            choice.setEnabled(not obstacles[kind])
            why_not = self.tr("Not possible: {0}.").format(words.said(obstacles[kind])) if obstacles[kind] else ""
            self._meanings[kind].setText(f"{why_not} {words.said(kind.meaning)}".strip())
        best = next((kind for kind in self.kinds if not obstacles[kind]), Link.SYMBOLIC)
        self.kinds[best].setChecked(True)
        self._options.show()
        self._choose(best)

    def _toggle(self, is_wanted: bool) -> None:
        if is_wanted:
            self.changed.emit()
        else:
            self._options.hide()
            self._choose(None)

    def _choose(self, kind: Link | None, *_: object) -> None:
        self.chosen = kind
        self.changed.emit()
