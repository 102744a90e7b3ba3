"""What a plan does with a dropped file, and where it and its keepers lie."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from provena_desktop.library.apply.naming import Renaming
from provena_desktop.model.rules.plan import Drop
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.text.paths import told_apart

translate = QCoreApplication.translate


def fate(drop: Drop, renaming: Renaming | None = None) -> str:
    if drop.hold:
        return translate("fates", "Stays. {0}").format(words.why_held(drop))
    if drop.losses:
        what = translate("fates", "Moves, and loses: {0}").format(words.losses(drop.losses))
    elif drop.edits:
        what = translate("fates", "Moves, with its edits: {0}").format(figures.joined(*map(words.change, drop.edits)))
    else:
        what = translate("fates", "Moves. Nothing is lost")
    beside = ", ".join(figures.plain(companion.path.name) for companion in drop.companions)
    return figures.joined(
        what,
        translate("fates", "the keeper takes its name") if renaming else "",
        translate("fates", "goes with it: {0}").format(beside) if beside else "",
    )


def own_folder(path: Path, kept: Sequence[Path]) -> str:
    return told_apart(each.parent for each in (path, *kept))[path.parent]


def keepers_folders(path: Path, kept: Sequence[Path]) -> str:
    names = told_apart(each.parent for each in (path, *kept)) | {path.parent: translate("fates", "the same folder")}
    return ", ".join(dict.fromkeys(names[each.parent] for each in kept))


def names(kept: Sequence[Path]) -> str:
    return ", ".join(each.name for each in kept)
