"""A group of videos as a row of the list."""

from PySide6.QtCore import QCoreApplication, QRectF
from PySide6.QtGui import QImage, QPainter

from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.spans import total
from provena_desktop.ui import theme
from provena_desktop.ui.footage import filmstrip
from provena_desktop.ui.text import figures
from provena_desktop.ui.widgets import drawing

translate = QCoreApplication.translate

_MOST_BARS = 4


class FootageSketch:
    """A thumbnail that fills its frame, and a thin bar for each of the first lanes."""

    def paint_thumbnail(self, painter: QPainter, area: QRectF, image: QImage) -> None:
        drawing.cover(painter, area, image)

    def paint(self, painter: QPainter, bar: QRectF, group: Group) -> None:
        colours = theme.colours()
        seconds = group.anchor.content.facts.seconds
        for place, lane in enumerate(group.lanes[:_MOST_BARS]):
            colour = colours.keep if place == 0 else filmstrip.colour_of(group)
            for match in () if lane.via else lane.matches[:20]:
                start, end = (time / seconds for time in match.a.span) if seconds else (0, 1)
                part = QRectF(bar.left() + start * bar.width(), bar.top(), max((end - start) * bar.width(), 4), 3.5)
                drawing.box(painter, part.translated(0, place * 5.5), colour, radius=1.75)

    def likeness(self, group: Group) -> str:
        """For a group that frees nothing."""
        if group.links and len(group.lanes) > 2:
            return translate("sketch", "one scene")
        if group.tier is Tier.SOUND:
            shared = total(match.a.span for lane in group.lanes[1:] for match in lane.matches)
            return translate("sketch", "{0} shared").format(figures.duration(shared))
        text = translate("sketch", "{0} alike") if group.tier is Tier.SIMILAR else translate("sketch", "{0} shared")
        return text.format(figures.duration(group.lanes[1].anchor_coverage * group.anchor.content.facts.seconds))
