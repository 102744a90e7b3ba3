"""What the viewers of videos and of recordings have in common."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from PySide6.QtGui import QAction, QHideEvent, QImage
from PySide6.QtWidgets import QWidget

from provena_desktop.model.match import Difference
from provena_desktop.ui.footage.viewer.player import Player
from provena_desktop.ui.footage.viewer.transport import Transport

Thumbnail = Callable[[int | None], QImage | None]
"""From a content's ID to the picture that the library has stored of it."""


class PairViewer(QWidget):
    """Two files on one playhead. Its owner gives it a heading and a caption to lay out, and must `stop` it."""

    transport: Transport
    commands: list[QAction]
    nudges: list[QAction]

    def __init__(self) -> None:
        super().__init__()
        self.player = Player(self)

    @abstractmethod
    def start_afresh(self) -> None:
        """Forgets the user's zoom, once the player shows another group."""

    @abstractmethod
    def point_out(self, differences: Sequence[Difference]) -> None:
        """Outlines them on side A."""

    def stop(self) -> None:
        self.player.close()

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()
