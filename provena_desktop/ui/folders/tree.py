"""One side of a comparison as a tree in which only the differences are open."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from provena_desktop.model.places.comparison import Comparison, Row, Side, State

# With more files than this, a folder of which none is held stays closed, and those held beside a difference are folded.
_FEW = 8


@dataclass(slots=True, eq=False)
class Node:
    """A file, a folder, or the fold of a folder's files that the other side holds. A fold has no name."""

    name: str
    parent: "Node | None"
    row: Row | None = None
    children: list["Node"] = field(default_factory=list)
    files: int = 0
    size: int = 0
    only_here: int = 0
    unknown: int = 0
    is_open: bool = False

    @property
    def differences(self) -> int:
        return self.only_here + self.unknown

    @property
    def above(self) -> list["Node"]:
        """The nodes that it lies in, from the top down."""
        return [*self.parent.above, self.parent] if self.parent else []

    @property
    def path(self) -> Path:
        return Path(*(node.name for node in (*self.above, self)))

    def add(self, child: "Node") -> None:
        self.children.append(child)
        self.files += child.files
        self.size += child.size
        self.only_here += child.only_here
        self.unknown += child.unknown


class Tree:
    """Building one takes time in step with its files, so it is done off the window's thread."""

    def __init__(self, comparison: Comparison, side: Side) -> None:
        top = str(comparison.top(side))
        self.top = Node(top, None)
        self.verdict, self.is_all_held = comparison.verdict(side), comparison.is_all_held(side)
        self.by_path: dict[str, Node] = {}
        folders = {top: self.top}

        def folder_at(path: str) -> Node:
            if path not in folders:
                outer, name = os.path.split(path)
                parent = folder_at(outer) if name else self.top
                folders[path] = Node(name, parent)
            return folders[path]

        for row in comparison.of(side):
            outer, name = os.path.split(path := str(row.path))
            folder = self.top if path == top else folder_at(outer)
            self.by_path[path] = leaf = Node(name, folder, row, files=1, size=row.size)
            leaf.only_here, leaf.unknown = int(row.state is State.ONLY_HERE), int(row.state is State.NOT_KNOWN)
            folder.add(leaf)
        for folder in reversed(folders.values()):  # each was made after the one that it lies in
            _arrange(folder)
            if folder.parent:
                folder.parent.add(folder)

    def in_sight(self) -> list[Node]:
        return list(_open_below(self.top))


def _arrange(folder: Node) -> None:
    folder.children.sort(key=lambda node: (not node.differences, node.row is not None, node.name.casefold()))
    folder.is_open = folder.differences > 0 and not folder.only_here == folder.files > _FEW
    held = [node for node in folder.children if node.row and not node.differences]
    if folder.differences and len(held) > _FEW:
        fold = Node("", folder)
        for node in held:
            node.parent = fold
            fold.add(node)
        folder.children[-len(held) :] = [fold]


def _open_below(folder: Node) -> Iterator[Node]:
    for node in folder.children:
        yield node
        if node.is_open:
            yield from _open_below(node)
