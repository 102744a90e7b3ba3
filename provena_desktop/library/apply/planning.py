"""Working out what applying the marks would do."""

import os
from collections.abc import Iterable
from pathlib import Path

from provena_desktop.files.identity import is_unchanged
from provena_desktop.files.sidecars import find_sidecars
from provena_desktop.library.library import Library
from provena_desktop.model.files import Decision, File
from provena_desktop.model.rules.plan import Confirmed, Drop, Hold, Plan, make_plan


def plan(library: Library, confirmed: Confirmed | None = None) -> Plan:
    """What applying would do. It looks at the files' sizes and times, and reads none of them."""
    inventory, current = library.inventory(), library.marks()
    dropped = (inventory.files.get(file) for file, mark in current.items() if mark.decision is Decision.DROP)
    changed = [file for file in dropped if file and file.is_at_hand and _has_changed(file)]
    for file in changed:
        del current[file.id]
    rest = make_plan(inventory, library.ranking(inventory), current, confirmed or {}, looks_intact)
    return Plan([*rest.drops, *(Drop(file, hold=Hold.CHANGED) for file in changed)])


def plan_accepting(library: Library, names: Iterable[str]) -> Plan:
    """The plan, with every loss that it shows for these files confirmed."""
    accepted = {library.file(name).id for name in names}
    if not accepted:
        return plan(library)
    # Files with confirmed losses are judged last, which can change what they lose.
    losses = {drop.file.id: drop.losses for drop in plan(library, dict.fromkeys(accepted, ())).drops}
    return plan(library, {file: losses.get(file, ()) for file in accepted})


def sidecars(planned: Plan) -> dict[Path, list[Path]]:
    """The companion files, such as subtitles, of each file that is to move. They stay where they are."""
    return find_sidecars(drop.file.path for drop in planned.moving)


def looks_intact(file: File) -> bool:
    return is_unchanged(file.path, file.stamp)


def _has_changed(file: File) -> bool:
    return os.path.lexists(file.path) and not looks_intact(file)
