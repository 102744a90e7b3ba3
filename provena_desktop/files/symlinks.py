"""Finding what symlinks and junctions lead to, since the library lists a file only under its real path."""

from collections.abc import Callable, Iterable
from pathlib import Path

from provena_desktop.files.listing import outermost, walk_folders
from provena_desktop.system.names import resolved


def link_targets(tops: Iterable[Path], check: Callable[[], None] = lambda: None) -> dict[Path, Path]:
    """Each file or folder that a link under these folders leads to, with one such link."""
    visits = (found for top in outermost(tops) for found in walk_folders(str(top), check))
    return {resolved(link.path): Path(link) for found in visits for link in found.links}
