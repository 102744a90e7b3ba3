"""One lane for each file of a group: what it is, its mark, and its waveform."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from provena_desktop.ui.footage import filmstrip
from provena_desktop.ui.footage.lanes import Lanes
from provena_desktop.ui.footage.viewer.player import Player
from provena_desktop.ui.recordings.outlines import Outlines
from provena_desktop.ui.recordings.waveform import paint_waveform, seconds_in
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary


class WaveLanes(Lanes):
    """Lanes that show sound. That of a video has its filmstrip too."""

    def __init__(self, library: OpenLibrary, player: Player, labels: Labels) -> None:
        super().__init__(library, player, labels)
        self.outlines = Outlines(self, library.thumbnails.get)
        self.outlines.added.connect(self.viewport().update)

    def paint_strip(self, painter: QPainter, band: QRectF, row: LaneRow) -> None:
        track = row.track
        if track.facts.width:
            super().paint_strip(painter, band.adjusted(0, 0, 0, -band.height() / 2), row)
            band = band.adjusted(0, band.height() / 2 + 1, 0, 0)
        self.outlines.want(track, seconds_in(track, self.ruler.view))
        outline = self.outlines.of(track)
        paint_waveform(painter, band, self.ruler, track, outline, outline.peak, filmstrip.colour_of(row.group))

    @property
    def picture_height(self) -> float:
        return super().picture_height / 2
