"""The Evidence panel, which compares the viewer's two sides again to show why they match."""

from functools import partial

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.model.files import File
from provena_desktop.ui.footage.evidence import FootageEvidence
from provena_desktop.ui.photos.evidence import PhotoEvidence
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.state.tasks import Latest
from provena_desktop.ui.text import words
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import column


class EvidencePanel(QWidget):
    """A card for the two sides of a viewer. They are compared again only while this is showing."""

    def __init__(self, library: OpenLibrary, card: FootageEvidence | PhotoEvidence) -> None:
        super().__init__()
        self._library, self._card = library, card
        self._answers = Latest(library.background, self)
        self._wanted: tuple[File, File] | None = None
        self._asked: object = None
        self.setLayout(column(card, margins=(14, 2)))
        self.hide()

    def switch(self, owner: QWidget) -> QAction:
        """Makes the command that shows and hides it."""
        made = action(owner, self.tr("Evidence"), lambda: self.setHidden(self.isVisible()), "E")
        made.setCheckable(True)
        return made

    def show_pair(self, a: File, b: File) -> None:
        self._wanted = a, b
        if self.isVisible():
            self._ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def _ask(self) -> None:
        question = self._wanted, self._library.settings.thresholds
        if self._wanted and question != self._asked:
            self._asked = question
            self._card.say(self.tr("Comparing A and B…"))
            work = partial(self._library.explain, *(file.path for file in self._wanted))
            self._answers.run(work, self._card.explain, lambda error: self._card.say(words.said(error)))
