"""The list of groups, each with a thumbnail and a sketch of its lanes."""

from collections.abc import Mapping, Sequence
from os.path import split
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from provena_desktop.library.review.listing import is_reviewed
from provena_desktop.model.files import File, Status
from provena_desktop.model.groups import Group, Tier
from provena_desktop.ui import theme
from provena_desktop.ui.review.views import views_of
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.text.paths import told_apart
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Column, PaintedRows

# Most rows of one name whose folders are compared. Beyond it they are named in full, since comparing takes too long.
_MOST_NAMESAKES = 100


class GroupList(PaintedRows[Group]):
    """The list of groups, each painted with a thumbnail and an outline of its lanes."""

    def __init__(self, library: OpenLibrary) -> None:
        self._library = library
        self.is_whole = False
        """False while more groups are still to load."""
        self._line = drawing.line_height()
        self._namesakes: Mapping[str, Sequence[File]] = {}
        self._folder_names: dict[str, dict[Path, str]] = {}
        column: Column[Group] = Column(
            "", self._describe, tip=lambda group: [lane.file.name for lane in group.lanes[:8]]
        )
        super().__init__("", column, 3 * self._line + 39)
        self.setAccessibleName(self.tr("Groups"))
        library.thumbnails.added.connect(self.viewport().update)
        library.marks_changed.connect(self.viewport().update)

    def show_groups(self, groups: Sequence[Group], namesakes: Mapping[str, Sequence[File]], row: int) -> None:
        self._namesakes, self._folder_names = namesakes, {}
        self.show_items(groups, row)

    def selectAll(self) -> None:
        """Qt's own key for it comes here too."""
        if self.is_whole:
            super().selectAll()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.items:
            self._library.load_the_rest()

    def paint_row(self, painter: QPainter, area: QRectF, group: Group) -> None:
        colours, sketch = theme.colours(), views_of(group.anchor.file, group.anchor.content).sketch
        height = 2 * self._line + 24
        picture = QRectF(area.left() + 14, area.center().y() - height / 2, height * 16 / 9, height)
        drawing.box(painter, picture, colours.hover, radius=3)
        if image := self._library.thumbnails.get(group.anchor.content.id):
            sketch.paint_thumbnail(painter, picture, image)
        elif group.anchor.content.is_imported:
            drawing.text(
                painter, picture, words.status(Status.IMPORTED), colours.muted, theme.font(0.85), drawing.CENTRE
            )
        if is_reviewed(group, self._library.marks):
            badge = QRectF(picture.left() + 4, picture.top() + 4, 18, 18)
            drawing.box(painter, badge, colours.keep, radius=9)
            drawing.text(painter, badge, "✓", colours.on_colour, theme.font(bold=True), drawing.CENTRE)
        line = QRectF(picture.right() + 10, area.top() + 6, area.right() - picture.right() - 24, self._line + 1)
        middle = Qt.TextElideMode.ElideMiddle
        drawing.text(painter, line, words.name(group.anchor.file), colours.text, theme.font(1.05, True), elide=middle)
        for place, text in enumerate((self._place(group), self._summary(group)), 1):
            drawing.text(painter, line.translated(0, place * line.height()), text, colours.muted, theme.font(0.92))
        sketch.paint(painter, line.translated(0, 3 * line.height() + 3), group)

    def _place(self, group: Group) -> str:
        """The anchor's folder, by what tells it from its namesakes'. One anchor's overlaps differ in their partners."""
        file = group.anchor.file
        name = split(file.name)[1]
        namesakes = self._namesakes.get(name, [file])
        if len(namesakes) > _MOST_NAMESAKES:
            return self._library.short_folder(file)
        if name not in self._folder_names:
            self._folder_names[name] = told_apart(each.path.parent for each in namesakes)
        folder = self._folder_names[name][file.path.parent]
        if group.tier is not Tier.OVERLAPS:
            return folder
        partner = self.tr("with {0}").format(words.name(group.lanes[1].file))
        return figures.joined(folder if len(self._folder_names[name]) > 1 else "", partner)

    def _summary(self, group: Group) -> str:
        if group.reclaimable_bytes:
            frees = self.tr("frees {0}") if group.tier is Tier.EXACT else self.tr("frees up to {0}")
            worth = frees.format(figures.size(group.reclaimable_bytes))
        elif group.tier is Tier.EXACT:
            worth = self.tr("frees nothing")
        else:
            worth = views_of(group.anchor.file, group.anchor.content).sketch.likeness(group)
        return figures.joined(figures.files(len(group.lanes)), worth)

    def _describe(self, group: Group) -> str:
        reviewed = self.tr("reviewed") if is_reviewed(group, self._library.marks) else ""
        return figures.joined(words.name(group.anchor.file), self._place(group), self._summary(group), reviewed)
