"""One lane for each file of a group: what it is, its mark, and its filmstrip."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from textwrap import wrap

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent

from provena_desktop.library.library import Review
from provena_desktop.library.review.listing import opinion_on
from provena_desktop.model import spans
from provena_desktop.model.files import Decision
from provena_desktop.model.groups import Group, Lane, Role, Tier
from provena_desktop.model.rules.keeper_rules import PROTECTED, KeeperRule
from provena_desktop.model.spans import Span
from provena_desktop.ui import theme
from provena_desktop.ui.review import filmstrip
from provena_desktop.ui.review.chips import Chip, chips_of, mark_chips, mark_in_force, paint_chips
from provena_desktop.ui.review.ruler import Ruler
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.text.names import fitted_names
from provena_desktop.ui.text.paths import told_apart
from provena_desktop.ui.viewer.player import Player
from provena_desktop.ui.viewer.track import Track, anchor_track, matched_track
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Column, PaintedRows

_BUTTON_WIDTH = 64
# Lanes at whose ends the filmstrips' tiles are divided. More would cut the tiles into slivers.
_MOST_LANES_TO_TILE = 8


class LaneRow:
    """A lane, with what is worked out only once it comes into sight."""

    def __init__(self, review: Review, group: Group, lane: Lane) -> None:
        self.review, self.group, self.lane, self.file = review, group, lane, lane.file

    @cached_property
    def track(self) -> Track:
        if self.lane.role is Role.ANCHOR:
            return anchor_track(self.file, self.lane.content.facts)
        return matched_track(
            self.file, self.lane.content.facts, self.lane.matches, self.group.anchor.content.facts.seconds
        )

    @cached_property
    def matched(self) -> list[Span]:
        """In the file's own seconds, like `unique`."""
        if self.lane.role is Role.ANCHOR:
            return spans.merge(match.a.span for lane in self.group.lanes[1:] for match in lane.matches)
        return [match.b.span for match in self.lane.matches]

    @cached_property
    def unique(self) -> list[Span]:
        return self.review.inventory.unique_spans(self.file)

    @cached_property
    def chips(self) -> list[Chip]:
        return chips_of(self.group, self.lane, self.unique)


class Lanes(PaintedRows[LaneRow]):
    """The list of a group's files, each painted as a timeline with its mark."""

    mark_clicked = Signal(object, object)
    """A row and a decision."""

    def __init__(self, library: OpenLibrary, player: Player, has_marks: bool) -> None:
        self._decisions = list(Decision) if has_marks else []
        self._library, self._player = library, player
        self._line = drawing.line_height()
        self._is_scrubbing = False
        self._playhead = 0
        self._merits: Mapping[int, Sequence[KeeperRule]] = {}
        self._names: dict[str, str] = {}
        self._folders: dict[Path, str] = {}
        self._tiles: list[Span] = []
        super().__init__("", Column("", self._describe, tip=self._tip), 4 * self._line + 22)
        self.setAccessibleName(self.tr("Files of the group"))
        self.setAutoScroll(False)
        self.selectionModel().currentChanged.connect(lambda index: self.scrollTo(index))
        self.ruler = Ruler(player, left=18 * self._line + _BUTTON_WIDTH + 38)
        for signal in (player.stills.added, self.ruler.rescaled, library.thumbnails.added):
            signal.connect(self.viewport().update)
        for signal in (library.marks_changed, library.outlook_changed):
            signal.connect(self.viewport().update)
        player.moved.connect(self._move_playhead)

    def show_items(self, items: Sequence[LaneRow], row: int | None = None) -> None:
        if not (items and self.items and items[0].group.key == self.items[0].group.key):
            self._merits = {}
        self._folders = told_apart(each.file.path.parent for each in items)
        width = self._text_width - self._line - 7  # with room for the badge of A or B
        self._names = fitted_names((words.name(each.file) for each in items), theme.font(1.05, True), width)
        super().show_items(items, row)

    def show_merits(self, merits: Mapping[int, Sequence[KeeperRule]]) -> None:
        """By file ID, the rules by which the group's keepers won."""
        self._merits = merits
        self.viewport().update()

    def captions(self, row: LaneRow) -> tuple[str, str]:
        """The name and the folder, as short as they can be while they differ from those of the other lanes."""
        return self._names[words.name(row.file)], self._folders[row.file.path.parent]

    @property
    def tiles(self) -> list[Span]:
        tracks = [row.track for row in self.items[:_MOST_LANES_TO_TILE]]
        return filmstrip.lay_tiles(self.ruler, self._strip_height, tracks) if tracks else []

    @property
    def _strip_height(self) -> int:
        return 4 * self._line

    @property
    def _text_width(self) -> float:
        return self.ruler.left - _BUTTON_WIDTH * bool(self._decisions) - 38

    def paint_row(self, painter: QPainter, area: QRectF, row: LaneRow) -> None:
        self._paint_particulars(painter, area, row)
        for decision in self._offered(row):
            self._paint_button(painter, self._button(area, decision), row, decision)
        colours, ruler, track = theme.colours(), self.ruler, row.track
        band = QRectF(0, area.top() + 7, area.width(), self._strip_height)
        stand_in = None if row.file.is_at_hand else self._library.thumbnails.get(row.file.content)
        filmstrip.paint_pictures(painter, band, ruler, self._tiles, track, self._player.stills, stand_in)
        under = QRectF(0, band.bottom() + 3, area.width(), 5)
        shared = colours.similar if row.group.tier is Tier.SIMILAR else colours.accent
        unique = spans.subtract(row.unique, row.matched)
        filmstrip.paint_spans(
            painter, under.adjusted(0, 2, 0, -2), ruler, [p.ruler for p in track.pieces], colours.muted
        )
        filmstrip.paint_spans(painter, under, ruler, track.placed(row.matched), shared)
        filmstrip.paint_spans(painter, under, ruler, track.placed(unique), colours.warning, is_striped=True)
        chips = QRectF(18, area.bottom() - self._line - 8, ruler.left - 18 - 14, self._line + 1)
        paint_chips(painter, chips, self._chips(row))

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
            self.mark_clicked.emit(*hit)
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

    def _move_playhead(self) -> None:
        before, self._playhead = self._playhead, round(self.ruler.x_of(self._player.time))
        for x in (before, self._playhead):
            self.viewport().update(QRect(x - 3, 0, 6, self.height()))

    def _offered(self, row: LaneRow) -> list[Decision]:
        return [each for each in self._decisions if each is Decision.KEEP or not row.file.protected]

    def _button(self, area: QRectF, decision: Decision) -> QRectF:
        height = self._line + 7
        top = area.top() + 7 + (decision is Decision.DROP) * (height + 3)
        return QRectF(self.ruler.left - _BUTTON_WIDTH - 14, top, _BUTTON_WIDTH, height)

    def _button_at(self, at: QPointF) -> tuple[LaneRow, Decision] | None:
        index = self.indexAt(at.toPoint())
        offered = self._offered(self.items[index.row()]) if index.isValid() else []
        hits = [each for each in offered if self._button(QRectF(self.visualRect(index)), each).contains(at)]
        return (self.items[index.row()], hits[0]) if hits else None

    def _paint_particulars(self, painter: QPainter, area: QRectF, row: LaneRow) -> None:
        colours, small = theme.colours(), theme.font(0.9)
        line = QRectF(18, area.top() + 6, self._text_width, self._line + 1)
        name = QRectF(line)
        for letter, pane in zip("AB", self._player.panes, strict=True):
            if pane.track and pane.track.file.id == row.file.id:
                badge = QRectF(line.left(), line.top(), line.height(), line.height())
                drawing.box(painter, badge, colours.accent, radius=4)
                drawing.text(painter, badge, letter, colours.on_colour, theme.font(0.9, True), drawing.CENTRE)
                name.setLeft(badge.right() + 6)
        (short_name, folder), particulars = self.captions(row), words.particulars(row.file, row.lane.content)
        drawing.text(painter, name, short_name, colours.text, theme.font(1.05, True))
        drawing.text(painter, line.translated(0, self._line + 2), folder, colours.text, small)
        drawing.text(painter, line.translated(0, 2 * self._line + 2), particulars, colours.muted, small)

    def _paint_button(self, painter: QPainter, area: QRectF, row: LaneRow, decision: Decision) -> None:
        colours, mark = theme.colours(), self._library.marks.get(row.file.id)
        is_keep = decision is Decision.KEEP
        text = self.tr("Keep") if is_keep else self.tr("Drop")
        if mark and mark.decision is decision:
            drawing.box(painter, area, colours.keep if is_keep else colours.drop)
            text = f"{'✓' if is_keep else '✕'} {text}"
            drawing.text(painter, area, text, colours.on_colour, theme.font(0.95, True), drawing.CENTRE)
        else:
            drawing.box(painter, area, outline=theme.faded(colours.muted, 0.45))
            drawing.text(painter, area, text, colours.muted, theme.font(0.95), drawing.CENTRE)

    def _chips(self, row: LaneRow) -> list[Chip]:
        """The most pressing first, since the last may not fit."""
        opinion = opinion_on(row.group, row.lane, self._library.opinions)
        advice = [Chip(words.advice(opinion))] if opinion else []
        merits = [Chip(words.keeper_rule(rule)) for rule in self._merits.get(row.file.id, ()) if rule is not PROTECTED]
        of_mark = mark_chips(self._library, row.file) if self._decisions else []
        return sorted(dict.fromkeys([*advice, *merits, *row.chips, *of_mark]), key=lambda chip: not chip.warns)

    def _describe(self, row: LaneRow) -> str:
        mark = mark_in_force(self._library, row.file)
        decision = "" if mark is None else self.tr("Keep") if mark.decision is Decision.KEEP else self.tr("Drop")
        particulars = figures.joined(self.captions(row)[1], words.particulars(row.file, row.lane.content))
        return figures.joined(words.name(row.file), decision, particulars, *(chip.text for chip in self._chips(row)))

    def _tip(self, row: LaneRow) -> list[str]:
        held = self._library.outlook.held.get(row.file.id)
        opinion = opinion_on(row.group, row.lane, self._library.opinions)
        chips = figures.joined(*(chip.text for chip in self._chips(row)))
        notes = chips, words.why_held(held) if held else "", opinion.reason if opinion else ""
        return [row.file.name, *row.file.other_names, *(line for note in notes for line in wrap(note, 90))]
