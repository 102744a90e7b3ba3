"""The main keys, what the marks come to, and the way on to applying them."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from provena_desktop.model.groups import Tier
from provena_desktop.model.rules.plan import Hold
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.controls import STRETCH, Line, button_for, column, row, set_look


class Footer(QFrame):
    """The bar under the Review page, with hints of keys, the marks' total, and the main commands."""

    def __init__(
        self, library: OpenLibrary, for_group: Sequence[QAction], identical: QAction, suggest: QAction, apply: QAction
    ) -> None:
        super().__init__()
        self.setObjectName("footer")
        self._library, self._apply = library, apply
        self.hint, self.total = Line(), Line()
        self._keys = ""
        self._timer = QTimer(self, singleShot=True, interval=6000)
        self._timer.timeout.connect(self._show_keys)
        self._identical = button_for(identical)
        buttons = row(
            *map(button_for, for_group), STRETCH, self._identical, button_for(suggest), button_for(apply, "primary")
        )
        status = row(self.hint, self.total, spacing=20, grow=self.hint)
        self.setLayout(column(status, buttons, spacing=4, margins=(14, 6)))
        self.hint.setSizePolicy(self.hint.sizePolicy().Policy.Ignored, self.hint.sizePolicy().Policy.Fixed)
        library.outlook_changed.connect(self._show_total)
        library.reloaded.connect(self._show_total)
        self._show_total()

    def notice(self, text: str) -> None:
        self.hint.setText(text)
        set_look(self.hint, "")
        self._timer.start()

    def hint_at(self, viewer_keys: str, has_rules: bool) -> None:
        """Names the main keys of the viewer that is showing, once any notice has had its time."""
        keys = self.tr("K keep · D drop · Enter keep the best · Shift+Enter keep this one · G skip · {0} · ? all keys")
        self._keys = (keys if has_rules else self.tr("J next group · {0} · ? all keys")).format(viewer_keys)
        if not self._timer.isActive():
            self._show_keys()

    def _show_keys(self) -> None:
        self.hint.setText(self._keys)
        set_look(self.hint, "muted")

    def _show_total(self) -> None:
        library = self._library
        marked = library.outlook.marked if library.outlook.is_whole else 0
        losing = sum(drop.hold is Hold.LOSS for drop in library.outlook.held.values())
        self._apply.setEnabled(marked > 0 or bool(library.dropped_folders))
        self._identical.setVisible(any(group.tier is Tier.EXACT for group in library.to_list.entries[:1]))
        set_look(self._identical, "" if self._apply.isEnabled() else "primary")
        checking = self.tr("checking {0}…").format(library.outlook.pending) if library.outlook.pending else ""
        total = figures.joined(
            self.tr("{0} marked to drop").format(figures.number(marked)),
            figures.size(library.outlook.freed_bytes),
            self.tr("{0} would lose something").format(losing) if losing else checking,
        )
        nothing, loading = self.tr("Nothing marked to drop"), self.tr("Suggest and Apply wait until all is loaded…")
        if folders := len(library.dropped_folders):
            nothing = self.tr("Folders marked drop: {0}").format(figures.number(folders))
            total = figures.joined(total, nothing)
        self.total.setText(total if marked else nothing if library.outlook.is_whole else loading)
        set_look(self.total, "muted" if not marked else "warning" if losing else "")
