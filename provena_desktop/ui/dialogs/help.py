"""The sheet of keys, and About."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import qVersion
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from provena_desktop import __version__
from provena_desktop.ui import theme
from provena_desktop.ui.dialogs.dialog import Dialog, Role
from provena_desktop.ui.widgets.commands import key_of
from provena_desktop.ui.widgets.controls import STRETCH, Label, Line, column, row


class KeysDialog(Dialog):
    """Made from the commands themselves, so that it cannot fall behind them."""

    def __init__(self, parent: QWidget, sections: Mapping[str, Sequence[QAction]]) -> None:
        super().__init__(parent, self.tr("Keys"))
        columns: list[list[QGridLayout]] = [[], [], []]
        grids = [self._section(title, commands) for title, commands in sections.items()]
        for grid in sorted(grids, key=lambda grid: -grid.rowCount()):
            min(columns, key=lambda held: sum(each.rowCount() for each in held)).append(grid)
        self.add_button(self.tr("Close"), self.accept, Role.AcceptRole, "primary")
        note = self.tr("↑ and ↓ choose a file and show it as B; with Shift they select several. Tab reaches the rest.")
        sheet = row(*(column(*held, STRETCH, spacing=14) for held in columns), spacing=32)
        self.lay_out(Label(note, "muted"), sheet, width=1080)

    def _section(self, title: str, commands: Sequence[QAction]) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        grid.addWidget(Line(title, scale=1.1, bold=True), 0, 0, 1, 2)
        for place, command in enumerate((each for each in commands if not each.shortcut().isEmpty()), start=1):
            keys = Line(key_of(command), bold=True)
            keys.setMinimumWidth(self.fontMetrics().averageCharWidth() * 16)
            grid.addWidget(Line(command.iconText().rstrip("…")), place, 0)
            grid.addWidget(keys, place, 1)
        return grid


class AboutDialog(Dialog):
    """Shows the program's version, licence and credits."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, self.tr("About Provena Desktop"))
        logo = QLabel()
        logo.setPixmap(QIcon(str(theme.ICON)).pixmap(72))
        text = column(
            Label(self.tr("Version {0}").format(__version__), bold=True),
            Label(self.tr("Finds duplicate videos, photos and recordings, and clears them without losing anything.")),
            Label(self.tr("MIT licence. Built on Qt {0}, FFmpeg and PDQ.").format(qVersion()), "muted"),
        )
        self.add_button(self.tr("Close"), self.accept, Role.AcceptRole, "primary")
        self.lay_out(row(logo, text, spacing=18, grow=text), width=480)
