"""Drawing a folder's tree, and opening and closing its branches."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from provena_desktop.model.places.comparison import Row, State
from provena_desktop.ui import desktop, theme
from provena_desktop.ui.folders.tree import Node, Tree
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets import drawing
from provena_desktop.ui.widgets.rows import Column, PaintedRows

_INDENT, _DEEPEST, _SIZE_WIDTH = 16, 8, 66


class TreeView(PaintedRows[Node]):
    """A list of the nodes in sight, since Qt's tree view would lay out every row."""

    def __init__(self, name: str) -> None:
        super().__init__(name, Column("", self._describe, tip=self._tip), drawing.line_height() + 11)
        self.setSelectionMode(PaintedRows.SelectionMode.SingleSelection)
        self._tree: Tree | None = None

    def show_tree(self, tree: Tree | None) -> None:
        self._tree = tree
        self.when_empty = self.tr("No files here.") if tree else ""
        self.show_items(tree.in_sight() if tree else [], 0)

    def reveal(self, path: str) -> None:
        """Opens the way to a file, and goes to it."""
        if self._tree and (node := self._tree.by_path.get(path)):
            for folder in node.above:
                folder.is_open = True
            nodes = self._tree.in_sight()
            self.show_items(nodes, nodes.index(node))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        node, key = self.current, event.key()
        if node is None or key not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)
        elif node.children and node.is_open == (key == Qt.Key.Key_Left):
            self._toggle(node)
        elif key == Qt.Key.Key_Left and node.parent and node.parent.parent:
            self.go_to(self.items.index(node.parent))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() is Qt.MouseButton.LeftButton:
            self._toggle(self.items[index.row()])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (node := self.current) and node.row:
            desktop.open_path(node.row.path.parent)

    def paint_row(self, painter: QPainter, area: QRectF, item: Node) -> None:
        colours, small = theme.colours(), theme.font(0.9)
        line = area.adjusted(14 + _INDENT * min(len(item.above) - 1, _DEEPEST), 0, -12, 0)
        if item.children:
            _paint_arrow(painter, QPointF(line.left() + 4, line.center().y()), item.is_open)
        line.setLeft(line.left() + _INDENT)
        drawing.text(painter, line, figures.size(item.size), colours.muted, small, drawing.RIGHT)
        line.setRight(line.right() - _SIZE_WIDTH)
        name, font = self._name(item), theme.font(bold=bool(item.name and item.children))
        state, colour = self._state(item), colours.warning if item.differences else colours.keep
        room = max(line.width() - drawing.width_of(name, font) - 14, line.width() * 0.45)
        width = min(drawing.width_of(state, small), room)
        drawing.text(painter, line.adjusted(line.width() - width, 0, 0, 0), state, colour, small, drawing.RIGHT)
        colour = colours.text if item.name else colours.muted
        drawing.text(
            painter, line.adjusted(0, 0, -width - 12, 0), name, colour, font, elide=Qt.TextElideMode.ElideMiddle
        )

    def _toggle(self, node: Node) -> None:
        if self._tree and node.children:
            node.is_open, scrolled = not node.is_open, self.verticalScrollBar().value()
            self.show_items(self._tree.in_sight())
            self.verticalScrollBar().setValue(scrolled)

    def _name(self, node: Node) -> str:
        return figures.plain(node.name) or self.tr("{0} more").format(figures.files(node.files))

    def _state(self, node: Node) -> str:
        if node.row:
            return self._state_of_file(node.row)
        if not node.differences:
            return (
                self.tr("✓ all {0} in both").format(figures.number(node.files))
                if node.files > 1
                else self.tr("✓ in both")
            )
        return figures.joined(
            self.tr("{0} only here").format(figures.number(node.only_here)) if node.only_here else "",
            self.tr("{0} not known").format(figures.number(node.unknown)) if node.unknown else "",
        )

    def _state_of_file(self, row: Row) -> str:
        other = figures.plain(row.other.name) if row.other else ""
        if row.state is State.IDENTICAL:
            is_renamed = row.other is not None and row.other.name != row.path.name
            return self.tr("✓ there as {0}").format(other) if is_renamed else self.tr("✓ in both")
        if row.state is State.CONTAINED:
            return self.tr("✓ a lesser copy of {0}").format(other)
        return self.tr("only here") if row.state is State.ONLY_HERE else self.tr("not known")

    def _describe(self, node: Node) -> str:
        return figures.joined(self._name(node), self._state(node))

    def _tip(self, node: Node) -> list[str]:
        row = node.row
        return [str(node.path), self._state(node), *([str(row.other or ""), words.said(row.note)] if row else [])]


def _paint_arrow(painter: QPainter, centre: QPointF, is_open: bool) -> None:
    corners = [(-4, -2), (4, -2), (0, 3)] if is_open else [(-2, -4), (-2, 4), (3, 0)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.colours().muted))
    painter.drawPolygon([centre + QPointF(*corner) for corner in corners])
