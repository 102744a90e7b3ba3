"""The buttons and keys that move the playhead."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from provena_desktop.model.match import Kind
from provena_desktop.ui import theme
from provena_desktop.ui.footage.viewer.player import Player
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.commands import action
from provena_desktop.ui.widgets.controls import Line, button_for, row


class GlyphButton(QPushButton):
    """Draws `<`, `>` and `|` as triangles and bars, which no font is sure to have."""

    def __init__(self, glyph: str, width: int = 32) -> None:
        super().__init__()
        self.glyph = glyph
        self.setFixedWidth(width)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        widths = [2.5 if stroke in "| " else 8.0 for stroke in self.glyph]
        x, y = (self.width() - sum(widths)) / 2, self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHints(drawing.SMOOTH)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.colours().text))
            for stroke, width in zip(self.glyph, widths, strict=True):
                base, tip = (x, x + width) if stroke == ">" else (x + width, x)
                if stroke == "|":
                    painter.drawRect(QRectF(x, y - 5, width, 10))
                elif stroke != " ":
                    painter.drawPolygon([QPointF(base, y - 5), QPointF(base, y + 5), QPointF(tip, y)])
                x += width


class Transport(QWidget):
    """The controls that play, pause and step the player. `steps` names a step back, and one on."""

    def __init__(self, player: Player, steps: tuple[str, str], step: Callable[[int], None], hearing: QWidget) -> None:
        super().__init__()
        self._player = player
        play = action(self, self.tr("Play or pause"), player.toggle, "Space")
        back = action(self, steps[0], lambda: step(-1), "Left")
        forward = action(self, steps[1], lambda: step(1), "Right")
        self.list_keys = [
            play,
            back,
            forward,
            action(self, self.tr("Back a second"), lambda: player.seek(player.time - 1), "Shift+Left"),
            action(self, self.tr("On a second"), lambda: player.seek(player.time + 1), "Shift+Right"),
        ]
        """Keys that buttons and tabs need too, so they work only in the widgets that they are added to."""
        for command in self.list_keys:
            command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        earlier = action(self, self.tr("Previous edge of a match"), lambda: player.jump(-1), "[")
        later = action(self, self.tr("Next edge of a match"), lambda: player.jump(1), "]")
        loop = action(self, self.tr("Loop"), lambda: setattr(player, "loops", not player.loops), "R")
        loop.setCheckable(True)
        self._play = GlyphButton(">", 54)
        self.status = Line(look="muted")
        self.row = row(
            button_for(earlier, made=GlyphButton("|<")),
            button_for(back, made=GlyphButton("<|")),
            button_for(play, "primary", self._play),
            button_for(forward, made=GlyphButton("|>")),
            button_for(later, made=GlyphButton(">|")),
            button_for(loop),
            hearing,
            self.status,
            spacing=5,
            grow=self.status,
        )
        self.row.insertSpacing(7, 6)
        self.setLayout(self.row)
        player.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._play.glyph = "| |" if self._player.is_playing else ">"
        self._play.update()
        self.status.setText(self._describe_lock())

    def _describe_lock(self) -> str:
        player = self._player
        a, b = (pane.piece for pane in player.panes)
        if len(player.tracks) < 2 or not any(track.pieces for track in player.tracks):
            return ""
        if not (a and b and any(span.holds(player.time) for span in player.shared)):
            return self.tr("A and B do not match here")
        speed = b.speed / a.speed
        shift = b.own_time(a.ruler_time(0))
        formula = "B = A" if abs(speed - 1) < 0.01 else f"B = A ÷ {speed:.2f}"
        match = b.match or a.match
        is_by_pictures = all(track.facts.width for track in player.tracks) and not (match and match.kind is Kind.SOUND)
        if float(seconds := f"{abs(shift):.{2 if is_by_pictures else 1}f}"):
            formula += " {} {}".format("+" if shift > 0 else "−", self.tr("{0} s").format(seconds))
        parts = [self.tr("Locked ({0})").format(formula)]
        if match:
            agreeing = self.tr("{0} of {1} samples agree").format(match.votes, match.samples)
            parts += [words.rule(match.rule), agreeing if match.samples and is_by_pictures else ""]
        return figures.joined(*parts)
