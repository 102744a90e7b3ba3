"""What is written on each file of a group, and its Keep and Drop buttons, whether it is a lane or a tile."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import wrap

from PySide6.QtCore import QObject, QRectF, Signal
from PySide6.QtGui import QPainter

from provena_desktop.library.review.listing import opinion_on
from provena_desktop.model.files import Decision
from provena_desktop.model.rules.keeper_rules import PROTECTED, USED, KeeperRule
from provena_desktop.ui import theme
from provena_desktop.ui.review.chips import Chip, mark_chips, mark_in_force
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, format_words, move_words, words
from provena_desktop.ui.text.names import fitted_names
from provena_desktop.ui.text.paths import told_apart
from provena_desktop.ui.widgets import drawing

_SAID = PROTECTED, USED
"""Merits that have a chip of their own."""


class Labels(QObject):
    """Words and paints the files of the group in view."""

    changed = Signal()
    weighed = Signal()
    """The rules have answered for the group, and may have read its files to do so."""
    mark_clicked = Signal(object, object)
    """A row and a decision."""

    def __init__(self, parent: QObject, library: OpenLibrary, has_marks: bool) -> None:
        super().__init__(parent)
        self._library, self.has_marks = library, has_marks
        self._merits: Mapping[int, Sequence[KeeperRule]] = {}
        self._sides: Sequence[int] = ()
        self._rows: Sequence[LaneRow] = ()
        self._names: dict[str, str] = {}
        self._folders: dict[Path, str] = {}
        for signal in library.marks_changed, library.outlook_changed, library.thumbnails.added:
            signal.connect(self.changed)

    def show_rows(self, rows: Sequence[LaneRow], width: float) -> None:
        """`width` is the room for a name, with the badge of A or B."""
        if not (rows and self._rows and rows[0].group.key == self._rows[0].group.key):
            self._merits = {}
        self._rows, self._folders = rows, told_apart(each.file.path.parent for each in rows)
        names = (words.name(each.file) for each in rows)
        self._names = fitted_names(names, theme.font(1.05, True), width - drawing.line_height() - 7)

    def show_merits(self, merits: Mapping[int, Sequence[KeeperRule]]) -> None:
        """By file ID, the rules by which the group's keepers won."""
        self._merits = merits
        self.weighed.emit()
        self.changed.emit()

    def show_sides(self, a: LaneRow, b: LaneRow) -> None:
        self._sides = a.file.id, b.file.id
        self.changed.emit()

    def is_keeper(self, row: LaneRow) -> bool:
        return row.file.id in self._merits

    def captions(self, row: LaneRow) -> tuple[str, str]:
        """The name and the folder, as short as they can be while they differ from those of the other files."""
        return self._names[words.name(row.file)], self._folders[row.file.path.parent]

    def offered(self, row: LaneRow) -> list[Decision]:
        return [each for each in Decision if self.has_marks and (each is Decision.KEEP or not row.file.protected)]

    def chips(self, row: LaneRow) -> list[Chip]:
        """The most pressing first, since the last may not fit."""
        opinion = opinion_on(row.group, row.lane, self._library.opinions)
        advice = [Chip(words.advice(opinion))] if opinion else []
        merits = [Chip(words.keeper_rule(rule)) for rule in self._merits.get(row.file.id, ()) if rule not in _SAID]
        of_mark = mark_chips(self._library, row.file) if self.has_marks else []
        used = [Chip(words.used_by(projects), warns=True)] if (projects := self._projects(row)) else []
        return sorted(dict.fromkeys([*used, *advice, *merits, *row.chips, *of_mark]), key=lambda chip: not chip.warns)

    def describe(self, row: LaneRow) -> str:
        """For a screen reader."""
        mark = mark_in_force(self._library, row.file)
        decision = "" if mark is None else self._word_for(mark.decision)
        particulars = figures.joined(self.captions(row)[1], format_words.particulars(row.file, row.lane.content))
        return figures.joined(words.name(row.file), decision, particulars, *(chip.text for chip in self.chips(row)))

    def tip(self, row: LaneRow) -> list[str]:
        held = self._library.outlook.held.get(row.file.id)
        opinion = opinion_on(row.group, row.lane, self._library.opinions)
        chips = figures.joined(*(chip.text for chip in self.chips(row)))
        notes = chips, move_words.why_held(held) if held else "", opinion.reason if opinion else ""
        used = (self.tr("Used by {0}").format(project) for project in self._projects(row))
        return [row.file.name, *row.file.other_names, *used, *(line for note in notes for line in wrap(note, 90))]

    def paint_particulars(self, painter: QPainter, line: QRectF, row: LaneRow) -> None:
        """The name on `line`, and the folder and the figures on the two below it."""
        colours, small, name = theme.colours(), theme.font(0.9), QRectF(line)
        if row.file.id in self._sides:
            badge = QRectF(line.left(), line.top(), line.height(), line.height())
            drawing.box(painter, badge, colours.accent, radius=4)
            letter = "AB"[self._sides.index(row.file.id)]
            drawing.text(painter, badge, letter, colours.on_colour, theme.font(0.9, True), drawing.CENTRE)
            name.setLeft(badge.right() + 6)
        (short_name, folder), particulars = self.captions(row), format_words.particulars(row.file, row.lane.content)
        drawing.text(painter, name, short_name, colours.text, theme.font(1.05, True))
        drawing.text(painter, line.translated(0, line.height() + 1), folder, colours.text, small)
        drawing.text(painter, line.translated(0, 2 * line.height()), particulars, colours.muted, small)

    def paint_button(self, painter: QPainter, area: QRectF, row: LaneRow, decision: Decision) -> None:
        colours, mark = theme.colours(), self._library.marks.get(row.file.id)
        is_keep, text = decision is Decision.KEEP, self._word_for(decision)
        if mark and mark.decision is decision:
            drawing.box(painter, area, colours.keep if is_keep else colours.drop)
            text = f"{'✓' if is_keep else '✕'} {text}"
            drawing.text(painter, area, text, colours.on_colour, theme.font(0.95, True), drawing.CENTRE)
        else:
            drawing.box(painter, area, outline=theme.faded(colours.muted, 0.45))
            drawing.text(painter, area, text, colours.muted, theme.font(0.95), drawing.CENTRE)

    def _projects(self, row: LaneRow) -> Sequence[Path]:
        return self._library.uses.of(row.file.name, *row.file.other_names)

    def _word_for(self, decision: Decision) -> str:
        return self.tr("Keep") if decision is Decision.KEEP else self.tr("Drop")
