"""The Library page."""

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QWidget

from provena_desktop.ui.library_page.files import Files
from provena_desktop.ui.library_page.folders import Folders
from provena_desktop.ui.library_page.passed_over import PassedOver
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets.controls import column


class LibraryPage(QWidget):
    """The page that shows the library's folders and files."""

    def __init__(self, library: OpenLibrary, add_folder: QAction) -> None:
        super().__init__()
        self.folders, self.files = Folders(library, add_folder), Files(library)
        self.setLayout(
            column(self.folders, self.files, PassedOver(library), spacing=20, margins=(22, 16), grow=self.files)
        )

    def showEvent(self, event: QShowEvent) -> None:
        self.folders.table.setFocus()
