"""A group of photos as a row of the list."""

from PySide6.QtCore import QCoreApplication, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from provena_desktop.model.groups import Group, Tier
from provena_desktop.model.match import PLAIN_CHANGES, Kind, Rule, all_changes, in_order
from provena_desktop.ui import theme
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets import drawing

translate = QCoreApplication.translate

# Files whose changes are named. More is slower to paint, and would not fit on the line.
_MOST_NAMED = 12


class PhotoSketch:
    """A whole thumbnail, and a line that names what was changed."""

    def paint_thumbnail(self, painter: QPainter, area: QRectF, image: QImage) -> None:
        painter.drawImage(drawing.fitted(QSizeF(image.size()), area), image)

    def paint(self, painter: QPainter, line: QRectF, group: Group) -> None:
        copies = (lane.matches[0] for lane in group.lanes[1:_MOST_NAMED] if lane.kind is Kind.COPY)
        changes = all_changes(copies)
        named = ", ".join(map(words.change, [*in_order(changes - PLAIN_CHANGES), *in_order(changes & PLAIN_CHANGES)]))
        drawing.text(painter, line.translated(0, -3), named, theme.colours().accent, theme.font(0.92))

    def likeness(self, group: Group) -> str:
        """For a group that frees nothing."""
        if group.tier is Tier.COPIES:
            return translate("sketch", "frees nothing")
        if group.tier is Tier.OVERLAPS:
            return translate("sketch", "{0} shared").format(figures.percent(group.lanes[1].anchor_coverage))
        rules = {lane.matches[0].rule for lane in group.members}
        return translate("sketch", "a bracket") if Rule.LIGHT_DIFFERS in rules else translate("sketch", "one scene")
