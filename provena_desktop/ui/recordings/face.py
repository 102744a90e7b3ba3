"""How a group of recordings, or of files that share only sound, is shown: two waveforms, above lanes on a ruler."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from provena_desktop.ui.footage.face import LaneFace
from provena_desktop.ui.recordings.lanes import WaveLanes
from provena_desktop.ui.recordings.viewer import WaveViewer
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary


class RecordingFace(LaneFace[WaveViewer, WaveLanes]):
    """The `Face` of what is compared by ear."""

    name = "waveforms"

    def __init__(self, parent: QObject, library: OpenLibrary, labels: Labels) -> None:
        super().__init__(parent, library, labels, WaveViewer, WaveLanes)
        self.hint = self.tr("Space play · S hear the other")

    def show_rows(self, rows: Sequence[LaneRow], current: int, is_same: bool) -> None:
        if not is_same:
            self.files.outlines.want_none()
        super().show_rows(rows, current, is_same)

    def stop(self) -> None:
        super().stop()
        self.files.outlines.close()
