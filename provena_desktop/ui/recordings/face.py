"""How a group of recordings, or of files that share only sound, is shown: two waveforms, above lanes on a ruler."""

from PySide6.QtCore import QObject

from provena_desktop.ui.footage.face import LaneFace
from provena_desktop.ui.recordings.viewer import WaveViewer
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.state.open_library import OpenLibrary


class RecordingFace(LaneFace[WaveViewer]):
    """The `Face` of what is compared by ear."""

    name = "waveforms"

    def __init__(self, parent: QObject, library: OpenLibrary, labels: Labels) -> None:
        super().__init__(parent, library, labels, WaveViewer)
        self.hint = self.tr("Space play · S hear the other")
