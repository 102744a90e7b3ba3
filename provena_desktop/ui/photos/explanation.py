"""Why two photos matched, or at which stage they did not."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from provena_desktop.library.review.explaining import Explained
from provena_desktop.ui.photos.evidence import PhotoEvidence
from provena_desktop.ui.photos.pair import PhotoPair, Subject, matched_pair
from provena_desktop.ui.photos.places import Places
from provena_desktop.ui.photos.viewer import PhotoViewer
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets.controls import Line, column


class PhotoExplanation(QWidget):
    """The two pictures, laid over each other as they were compared, and the evidence."""

    def __init__(self, library: OpenLibrary, explained: Explained) -> None:
        super().__init__()
        self.viewer, self.evidence = PhotoViewer(library, Line()), PhotoEvidence()
        self.addActions(self.viewer.list_keys)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(column(self.viewer, self.evidence, spacing=12, grow=self.viewer))
        self.evidence.explain(explained)
        a, b = (Subject(each.file, each.content.facts) for each in (explained.a, explained.b))
        if explained.explanation is None:
            self.viewer.show_pair(PhotoPair((a, b), QTransform()))
        else:
            self.viewer.show_pair(matched_pair(a, b, next(iter(explained.explanation.matches), None)))
        self._places = Places(library, self.viewer)
        self._places.follow(explained.a.content.method)

    def stop(self) -> None:
        self._places.stop()
        self.viewer.stop()
