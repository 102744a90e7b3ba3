"""What a plan does with a dropped file, and where it and its keepers lie."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from provena_desktop.library.apply.naming import Renaming
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui.text import figures, move_words, words
from provena_desktop.ui.text.paths import told_apart

translate = QCoreApplication.translate


def fate(drop: Drop, renaming: Renaming | None = None) -> str:
    if drop.hold:
        return translate("fates", "Stays. {0}").format(move_words.why_held(drop))
    if drop.losses:
        what = translate("fates", "Moves, and loses: {0}").format(move_words.losses(drop.losses))
    elif drop.edits:
        what = translate("fates", "Moves, with its edits: {0}").format(figures.joined(*map(words.change, drop.edits)))
    elif drop.link:
        what = translate("fates", "{0} takes its place. Nothing is lost").format(words.said(drop.link.label))
    else:
        what = translate("fates", "Moves. Nothing is lost")
    beside = ", ".join(figures.plain(companion.path.name) for companion in drop.companions)
    return figures.joined(
        what,
        translate("fates", "the keeper takes its name") if renaming else "",
        translate("fates", "goes with it: {0}").format(beside) if beside else "",
    )


def folder_cells(folder: Path, size: int, kept: Iterable[str]) -> list[str]:
    """For a dropped folder: where it lies, its size, how many keepers it has, and the folder that they all lie in."""
    keepers = set(kept)
    try:
        around = Path(os.path.commonpath({keeper.rpartition(os.sep)[0] for keeper in keepers}))
    except ValueError:  # there are none, or they are on several drives
        around = Path()
    named = told_apart([folder.parent, around])
    where = translate("fates", "several folders") if not around.name or around in folder.parents else named[around]
    cells = [figures.files(len(keepers)), where] if keepers else ["", ""]
    return [figures.plain(folder.parent.name or folder.parent), figures.size(size), *cells]


def folder_fate(drops: Sequence[Drop]) -> str:
    """Of those files of a dropped folder that lose nothing."""
    count = figures.files(len(drops))
    if links := dict.fromkeys(drop.link for drop in drops if drop.link):
        kinds = ", ".join(words.said(link.label) for link in links)
        return translate("fates", "{0} takes the place of each of {1}").format(kinds, count)
    return translate("fates", "Moves {0}, and removes emptied folders").format(count)


def own_folder(path: Path, kept: Sequence[Path]) -> str:
    return told_apart(each.parent for each in (path, *kept))[path.parent]


def keepers_folders(path: Path, kept: Sequence[Path]) -> str:
    names = told_apart(each.parent for each in (path, *kept)) | {path.parent: translate("fates", "the same folder")}
    return ", ".join(dict.fromkeys(names[each.parent] for each in kept))


def names(kept: Sequence[Path]) -> str:
    return ", ".join(each.name for each in kept)
