"""The files that the links which were left in dropped files' places depend on."""

import os
from contextlib import suppress
from pathlib import Path

from provena_desktop.catalog import journal
from provena_desktop.files.symlinks import link_targets
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.messages import Message
from provena_desktop.model.places.links import Link
from provena_desktop.system.status import is_there


def linked_files(library: Library) -> dict[Path, Path]:
    """Each keeper that such a link leads to, with one link. The journal knows those that no scan sees."""
    with library.database.read() as transaction:
        moves = [move for move in journal.links(transaction) if move.link is not Link.CLONE and move.kept]
    found: dict[Path, Path] = {}
    has_strays, followed = False, library.folders() if moves else []
    for move in moves:
        link, keeper = move.source, move.kept[0]
        if move.link is Link.HARD:
            with suppress(OSError):
                if link.samefile(keeper) and not link.is_symlink():
                    found |= {keeper: link, link: keeper}
        elif os.path.islink(link):  # noqa: PTH114 (pathlib raises where it may not look)
            found[real_path(link)] = link
        elif not is_there(link):
            has_strays = True
            holders = [folder for folder in followed if folder.path in link.parents]
            if not is_there(link.parent) and not any(folder.online for folder in holders):
                found[keeper] = link  # its drive may be unplugged
    if has_strays:  # a link that was moved or renamed may still lead to its keeper
        names = {move.kept[0].name for move in moves}
        targets = link_targets(folder.path for folder in followed)
        found |= {target: link for target, link in targets.items() if target.name in names}
    return found


def why_linked(link: Path) -> str:
    return Message("{0} is linked to it", link)
