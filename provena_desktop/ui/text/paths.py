"""Short names for folders that keep just the parts in which they differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from provena_desktop.ui.text import figures


def told_apart(folders: Iterable[Path]) -> dict[Path, str]:
    """Names each folder by where it forks from the others, and by its own name: `Backup/…/Day 1`.

    No two get the same name. The part that differs comes first, so elide these on the right.
    """
    distinct = set(folders)
    branches: dict[tuple[str, ...], set[tuple[str, ...]]] = defaultdict(set)
    for folder in distinct:
        for depth in range(len(folder.parts) + 1):
            branches[folder.parts[:depth]].add(folder.parts[depth : depth + 1])
    names = {
        folder: _shortened(
            folder, {depth for depth in range(len(folder.parts)) if len(branches[folder.parts[:depth]]) > 1}
        )
        for folder in distinct
    }
    uses = Counter(names.values())
    return {folder: figures.plain(name if uses[name] == 1 else folder) for folder, name in names.items()}


def _shortened(folder: Path, forks: set[int]) -> str:
    last = len(folder.parts) - 1
    shown = sorted(depth for depth in {*(forks or [last - 1]), last} if depth >= 0)
    parts: list[str] = []
    for place, depth in enumerate(shown):
        if place and (gap := folder.parts[shown[place - 1] + 1 : depth]):
            parts.append(gap[0] if len(gap) == 1 else "…")
        parts.append(folder.parts[depth])
    return str(Path(*parts)) if parts else ""
