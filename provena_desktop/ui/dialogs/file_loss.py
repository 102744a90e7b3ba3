"""Showing a dropped file that was judged by its bytes alone. It may be of any type, so no viewer plays it."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui import desktop
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets.controls import STRETCH, Line, button, column, row


class FileLoss(QWidget):
    """Where the file lies, and buttons that hand it to other programs."""

    def __init__(self, drop: Drop, captions: tuple[QWidget, QWidget]) -> None:
        super().__init__()
        self.list_keys: list[QAction] = []
        sides = [self.tr("A: {0} ({1})").format(drop.file.name, figures.size(drop.file.stamp.size))]
        sides += (self.tr("B: {0}").format(keeper.name) for keeper, _ in drop.kept)
        buttons = row(
            button(self.tr("Open this file"), partial(desktop.open_file, drop.file)),
            button(self.tr("Show the folder"), partial(desktop.open_file, drop.file, its_folder=True)),
            STRETCH,
        )
        self.setLayout(column(*captions, *map(Line, sides), buttons, STRETCH))

    def show_loss(self, loss: Loss) -> None:
        """The list of losses says all that is known."""

    def stop(self) -> None:
        """Nothing is playing."""
