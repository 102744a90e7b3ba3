"""Painting the two sides' waveforms, one above the other and lined up, each beside its name or its picture."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from provena_desktop.model.files import Status
from provena_desktop.model.match import Difference
from provena_desktop.model.spans import intersect
from provena_desktop.ui import theme
from provena_desktop.ui.footage.ruler import Ruler
from provena_desktop.ui.footage.viewer.canvas import BACKDROP
from provena_desktop.ui.footage.viewer.pair import Thumbnail
from provena_desktop.ui.footage.viewer.player import Pane, Player
from provena_desktop.ui.recordings.outlines import Outlines
from provena_desktop.ui.recordings.waveform import paint_waveform, seconds_in
from provena_desktop.ui.text import figures, format_words, words
from provena_desktop.ui.widgets import drawing

_GAP = 6
_NAME_LINES = 10  # the width of a name beside a picture, in heights of a line


class WaveCanvas(QWidget):
    """A close view of both sides around the playhead. Dragging scrubs, and a click on a name hears that side."""

    def __init__(self, player: Player, thumbnail: Thumbnail) -> None:
        super().__init__()
        self._player, self._thumbnail = player, thumbnail
        self.ruler = Ruler(player, left=0, right_margin=0)
        self.outlines = Outlines(self, thumbnail)
        self.differences: Sequence[Difference] = ()
        self._is_scrubbing = False
        self.setAccessibleName(self.tr("Waveforms A and B"))
        self.setMinimumHeight(6 * drawing.line_height())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._shown: object = None
        self._playhead = 0
        player.changed.connect(self._follow)
        for signal in self.ruler.rescaled, self.outlines.added:
            signal.connect(self.update)

    def point_out(self, differences: Sequence[Difference]) -> None:
        self.differences = differences
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        player, view = self._player, self.ruler.view
        for track in player.tracks:
            self.outlines.want(track, seconds_in(track, view.widened(view.seconds / 2)))
        heights = zip(player.panes, player.gains, strict=True)
        peak = max((self.outlines.of(pane.track).peak * gain for pane, gain in heights if pane.track), default=1.0)
        with QPainter(self) as painter:
            painter.setRenderHints(drawing.SMOOTH)
            for side, pane in enumerate(player.panes):
                self._paint_card(painter, side, pane)
                self._paint_sound(painter, side, pane, peak / player.gains[side])
            if player.tracks and view.holds(player.time):
                painter.fillRect(QRectF(self.ruler.x_of(player.time) - 1, 0, 2, self.height()), theme.colours().text)
            for side, pane in enumerate(player.panes):
                self._paint_notice(painter, self._band(side), pane)
        ratio, card = self.devicePixelRatioF(), self._card(0)
        player.set_box(int(card.width() * ratio // 64 + 1) * 64, int(card.height() * ratio // 64 + 1) * 64)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_scrubbing = event.position().x() >= self.ruler.left
        if self._is_scrubbing:
            self.mouseMoveEvent(event)
        else:
            self._player.hear(int(event.position().y() > self.height() / 2))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_scrubbing:
            self.ruler.scrub(event.position().x())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.ruler.wheelEvent(event)

    def _follow(self) -> None:
        """While it plays, only the cards and the playhead are painted again."""
        player = self._player
        if (shown := (player.tracks, player.heard, player.gains)) != self._shown:
            self._shown = shown
            self._lay_out()
        before, self._playhead = self._playhead, round(self.ruler.x_of(player.time))
        self.update(0, 0, round(self.ruler.left), self.height())
        for x in before, self._playhead:
            self.update(x - 3, 0, 6, self.height())

    def _lay_out(self) -> None:
        """The cards make room for a picture, if either side has one."""
        line, for_picture = drawing.line_height(), self._band(0).height() * 16 / 9
        has_pictures = any(track.facts.width for track in self._player.tracks)
        left = round(min(_NAME_LINES * line + (for_picture if has_pictures else 3 * line), self.width() / 2)) + _GAP
        if left != self.ruler.left:
            self.ruler.left = left
            self.ruler.update()
        self.update()

    def _band(self, side: int) -> QRectF:
        height = (self.height() - _GAP) // 2
        return QRectF(self.ruler.left, side * (height + _GAP), self.width() - self.ruler.left, height)

    def _card(self, side: int) -> QRectF:
        band = self._band(side)
        return QRectF(0, band.top(), band.left() - _GAP, band.height())

    def _paint_card(self, painter: QPainter, side: int, pane: Pane) -> None:
        if pane.track is None:
            return
        card, is_heard, colours = self._card(side), side in self._player.heard, theme.colours()
        drawing.box(painter, card, colours.selected if is_heard else colours.panel)
        line, width = drawing.line_height() + 3, card.width()
        if pane.track.facts.width:
            width = _NAME_LINES * drawing.line_height()
            self._paint_picture(painter, card.adjusted(width, 0, 0, 0), pane)
        top = QRectF(card.left() + 10, card.top() + 5, width - 18, line)
        bottom = top.translated(0, card.height() - 10 - line)
        drawing.text(painter, top, "AB"[side], colours.accent, theme.font(bold=True))
        name, middle = words.name(pane.track.file), Qt.TextElideMode.ElideMiddle
        drawing.text(painter, top.adjusted(18, 0, 0, 0), name, colours.text, theme.font(), elide=middle)
        notes = format_words.sound_format(pane.track.facts) if pane.track.facts.is_recording else []
        for place, note in enumerate(notes[: max(int(card.height() - 10) // line - 2, 0)], 1):
            drawing.text(painter, top.translated(0, place * line), note, colours.muted, theme.font(0.9))
        drawing.text(painter, bottom, figures.clock(pane.time, 1) if pane.piece else "", colours.text, theme.font())
        if is_heard:
            drawing.text(painter, bottom, self.tr("Heard"), colours.accent, theme.font(0.92, True), drawing.RIGHT)
            drawing.box(painter, card, outline=colours.accent, thickness=2)

    def _paint_picture(self, painter: QPainter, area: QRectF, pane: Pane) -> None:
        painter.fillRect(area, QColor(BACKDROP))
        image = pane.still.image if pane.still else pane.track and self._thumbnail(pane.track.file.content)
        if image and pane.piece:
            painter.drawImage(drawing.fitted(QSizeF(image.size()), area), image)

    def _paint_sound(self, painter: QPainter, side: int, pane: Pane, peak: float) -> None:
        if (track := pane.track) is None:
            return
        band, colours, ruler = self._band(side), theme.colours(), self.ruler
        painter.fillRect(band, QColor(colours.panel))
        painter.setOpacity(1.0 if side in self._player.heard else 0.65)
        paint_waveform(
            painter,
            band,
            ruler,
            track,
            self.outlines.of(track)._replace(peak=peak),
            self._player.shared,
            colours.accent,
        )
        painter.setOpacity(1.0)
        for span in intersect(track.placed([each.span for each in self.differences]), [ruler.view]) * (side == 0):
            left, right = map(ruler.x_of, span)
            area = QRectF(left, band.top(), max(right - left, 6), band.height())
            drawing.box(painter, area, outline=colours.warning, radius=2, thickness=2)

    def _paint_notice(self, painter: QPainter, band: QRectF, pane: Pane) -> None:
        colours = theme.colours()
        if notice := self._notice(pane):
            width = min(drawing.width_of(notice, theme.font()) + 24, band.width())
            plate = QRectF(band.center().x() - width / 2, band.center().y() - 14, width, 28)
            drawing.box(painter, plate, theme.faded(colours.page, 0.9), colours.line)
            drawing.text(painter, plate.adjusted(8, 0, -8, 0), notice, colours.text, theme.font(), drawing.CENTRE)

    def _notice(self, pane: Pane) -> str:
        if (track := pane.track) is None:
            return ""
        if track.file.status is Status.OFFLINE:
            return self.tr("This file is offline. Connect its drive to play it.")
        if problem := self.outlines.problem(track) or (not track.pieces and track.file.problem):
            return self.tr("This file cannot be played: {0}").format(words.said(problem))
        if not track.pieces:
            return self.tr("Its waveform shows once the scan has read it.")
        if not track.facts.audible:
            return self.tr("This file is silent.")
        return "" if seconds_in(track, self.ruler.view) else self.tr("This file has no sound here.")
