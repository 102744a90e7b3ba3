"""One lane for each file of a group: what it is, its mark, and its filmstrip or its waveform."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent

from provena_desktop.model import spans
from provena_desktop.model.files import Decision
from provena_desktop.model.groups import Tier
from provena_desktop.model.spans import Span
from provena_desktop.ui import theme
from provena_desktop.ui.footage import filmstrip
from provena_desktop.ui.footage.ruler import Ruler
from provena_desktop.ui.footage.viewer.player import Player
from provena_desktop.ui.recordings.outlines import Outlines
from provena_desktop.ui.recordings.waveform import paint_waveform, seconds_in
from provena_desktop.ui.review.chips import paint_chips
from provena_desktop.ui.review.labels import Labels
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Column, PaintedRows

_BUTTON_WIDTH = 64
# Lanes at whose ends the filmstrips' tiles are divided. More would cut the tiles into slivers.
_MOST_LANES_TO_TILE = 8


class Lanes(PaintedRows[LaneRow]):
    """The list of a group's files, each painted as a timeline with its mark."""

    def __init__(self, library: OpenLibrary, player: Player, labels: Labels) -> None:
        self._library, self._player, self._labels = library, player, labels
        self._line = drawing.line_height()
        self._is_scrubbing = self._shares_sound = False
        self._playhead = 0
        self._tiles: list[Span] = []
        super().__init__("", Column("", labels.describe, tip=labels.tip), 4 * self._line + 22)
        self.setAccessibleName(self.tr("Files of the group"))
        self.setAutoScroll(False)
        self.selectionModel().currentChanged.connect(lambda index: self.scrollTo(index))
        self.ruler = Ruler(player, left=18 * self._line + _BUTTON_WIDTH + 38)
        self.outlines = Outlines(self, library.thumbnails.get)
        for signal in (player.stills.added, self.outlines.added, self.ruler.rescaled, labels.changed):
            signal.connect(self.viewport().update)
        player.moved.connect(self._move_playhead)

    def show_items(self, items: Sequence[LaneRow], row: int | None = None) -> None:
        self._labels.show_rows(items, self._text_width)
        self._shares_sound = bool(items) and items[0].group.tier is Tier.SOUND
        self.ruler.show_legend(has_unique=not self._shares_sound)
        super().show_items(items, row)

    @property
    def tiles(self) -> list[Span]:
        tracks = [row.track for row in self.items[:_MOST_LANES_TO_TILE]]
        return filmstrip.lay_tiles(self.ruler, self._picture_height, tracks) if tracks else []

    @property
    def _picture_height(self) -> float:
        """Where sound is what matches, a video's waveform takes half of its strip."""
        return (2 if self._shares_sound else 4) * self._line

    @property
    def _text_width(self) -> float:
        return self.ruler.left - _BUTTON_WIDTH * self._labels.has_marks - 38

    def paint_row(self, painter: QPainter, area: QRectF, row: LaneRow) -> None:
        self._labels.paint_particulars(painter, QRectF(18, area.top() + 6, self._text_width, self._line + 1), row)
        for decision in self._labels.offered(row):
            self._labels.paint_button(painter, self._button(area, decision), row, decision)
        colours, ruler, track = theme.colours(), self.ruler, row.track
        band = QRectF(0, area.top() + 7, area.width(), 4 * self._line)
        if not track.facts.is_recording:
            self._paint_pictures(painter, QRectF(0, band.top(), band.width(), self._picture_height), row)
            band.setTop(band.top() + self._picture_height + 1)
        if track.facts.is_recording or self._shares_sound:
            self._paint_sound(painter, band, row)
        under = QRectF(0, band.bottom() + 3, area.width(), 5)
        unique = [] if self._shares_sound else spans.subtract(row.unique, row.matched)
        filmstrip.paint_spans(
            painter, under.adjusted(0, 2, 0, -2), ruler, [p.ruler for p in track.pieces], colours.muted
        )
        filmstrip.paint_spans(painter, under, ruler, track.placed(row.matched), filmstrip.colour_of(row.group))
        filmstrip.paint_spans(painter, under, ruler, track.placed(unique), colours.warning, is_striped=True)
        chips = QRectF(18, area.bottom() - self._line - 8, ruler.left - 18 - 14, self._line + 1)
        paint_chips(painter, chips, self._labels.chips(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._tiles = self.tiles
        super().paintEvent(event)
        if self.items and self.ruler.view.holds(self._player.time):
            bottom = self.rowViewportPosition(len(self.items) - 1) + self.rowHeight(0)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(QRectF(self.ruler.x_of(self._player.time) - 1, 0, 2, bottom), theme.colours().text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, is_left = event.position(), event.button() is Qt.MouseButton.LeftButton
        if is_left and (hit := self._button_at(at)):
            self._labels.mark_clicked.emit(*hit)
            return
        super().mousePressEvent(event)
        self._is_scrubbing = is_left and at.x() >= self.ruler.left
        if self._is_scrubbing:
            self.ruler.scrub(at.x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_scrubbing and event.buttons():
            self.ruler.scrub(event.position().x())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.ruler.wheelEvent(event)
        else:
            super().wheelEvent(event)

    def _paint_pictures(self, painter: QPainter, band: QRectF, row: LaneRow) -> None:
        stand_in = None if row.file.is_at_hand else self._library.thumbnails.get(row.file.content)
        filmstrip.paint_pictures(painter, band, self.ruler, self._tiles, row.track, self._player.stills, stand_in)

    def _paint_sound(self, painter: QPainter, band: QRectF, row: LaneRow) -> None:
        track = row.track
        self.outlines.want(track, seconds_in(track, self.ruler.view))
        colour = filmstrip.colour_of(row.group)
        paint_waveform(painter, band, self.ruler, track, self.outlines.of(track), track.placed(row.matched), colour)

    def _move_playhead(self) -> None:
        before, self._playhead = self._playhead, round(self.ruler.x_of(self._player.time))
        for x in (before, self._playhead):
            self.viewport().update(QRect(x - 3, 0, 6, self.height()))

    def _button(self, area: QRectF, decision: Decision) -> QRectF:
        height = self._line + 7
        top = area.top() + 7 + (decision is Decision.DROP) * (height + 3)
        return QRectF(self.ruler.left - _BUTTON_WIDTH - 14, top, _BUTTON_WIDTH, height)

    def _button_at(self, at: QPointF) -> tuple[LaneRow, Decision] | None:
        index = self.indexAt(at.toPoint())
        offered = self._labels.offered(self.items[index.row()]) if index.isValid() else []
        hits = [each for each in offered if self._button(QRectF(self.visualRect(index)), each).contains(at)]
        return (self.items[index.row()], hits[0]) if hits else None
