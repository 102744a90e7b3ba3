"""Working out what applying the marks would do."""

import os
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path

from provena_desktop.catalog import files
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Job
from provena_desktop.library.clearing.marking import ids_in
from provena_desktop.library.clearing.planning import Planner
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.library.relinking import note_returned
from provena_desktop.library.scan.scanning import renew_old_matches
from provena_desktop.model.files import IN_CLOUD, Decision, File, Mark
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.places.links import Link
from provena_desktop.model.rules.plan import Confirmed, Drop, Hold, Plan, make_plan
from provena_desktop.system.status import why_out_of_reach


def plan(
    library: Library,
    job: Job,
    confirmed: Confirmed | None = None,
    among: Collection[int] | None = None,
    link: Link | None = None,
) -> Plan:
    """What applying would do. It reads each dropped file and its keeper, unless that has been done before.

    `among` limits it to these file IDs. Other files that are marked drop stay as they are, and are not keepers.
    With `link`, only the files that a link can stand for go.
    """
    gatherer = fresh_gatherer(library, job)
    return _plan(job, gatherer, Planner(library, job, gatherer, among, link), confirmed or {}, among)


def possible_links(library: Library, job: Job, among: Collection[int] | None = None) -> dict[Link, str]:
    """For each kind, nothing if it can stand for any of the dropped files, and else why not."""
    return Planner(library, job, fresh_gatherer(library, job), among, Link.AUTO).possible_links()


def plan_accepting(
    library: Library,
    job: Job,
    names: Iterable[str],
    gatherer: Gatherer | None = None,
    link: Link | None = None,
    planner: Planner | None = None,
) -> Plan:
    """The plan, with every loss that it shows for these files, or for those of these dropped folders, confirmed."""
    accepted = {file for name in names for file in ids_in(library, Path(name)) or [library.file(name).id]}
    gatherer = gatherer or fresh_gatherer(library, job)
    planned = partial(_plan, job, gatherer, planner or Planner(library, job, gatherer, link=link))
    if not accepted:
        return planned({})
    # Files with confirmed losses are judged last, which can change what they lose.
    losses = {drop.file.id: drop.losses for drop in planned(dict.fromkeys(accepted, ())).drops}
    return planned({file: losses.get(file, ()) for file in accepted})


def fresh_gatherer(library: Library, job: Job) -> Gatherer:
    renew_old_matches(library, job)
    note_returned(library)
    inventory = library.inventory()
    gatherer = Gatherer(library, library.inventory() if _note_placeholders(library, inventory) else inventory)
    gatherer.look_for_projects(job)
    return gatherer


def _note_placeholders(library: Library, inventory: Inventory) -> bool:
    """Whether any dropped file, or any copy of one, has gone to the cloud since the scan. It then counts as offline."""
    dropped = (inventory.files.get(file) for file, mark in library.marks().items() if mark.decision is Decision.DROP)
    own = {file.content: file for file in dropped if file and file.content}.values()
    concerned = {each.name for file in own for each, _ in ((file, ()), *inventory.copies_of(file)) if each.is_at_hand}
    if gone := [os.fsencode(name) for name in concerned if why_out_of_reach(name) == IN_CLOUD]:
        with library.database.write() as transaction:
            files.note_in_cloud(transaction, gone, True)
    return bool(gone)


def _plan(
    job: Job, gatherer: Gatherer, planner: Planner, confirmed: Confirmed, among: Collection[int] | None = None
) -> Plan:
    return planner.plan(confirmed, partial(_by_footage, job, gatherer, confirmed, among))


def _by_footage(
    job: Job,
    gatherer: Gatherer,
    confirmed: Confirmed,
    among: Collection[int] | None,
    current: dict[int, Mark],
    may_stay: Callable[[File], bool],
) -> Plan:
    inventory = gatherer.inventory
    others = set() if among is None else current.keys() - set(among)
    left_out = {file for file in others if current.pop(file).decision is Decision.DROP}

    def can_stay(file: File) -> bool:
        return (file.protected or file.id not in left_out) and may_stay(file) and looks_intact(file)

    dropped = (inventory.files.get(file) for file, mark in current.items() if mark.decision is Decision.DROP)
    changed = [file for file in dropped if file and file.is_at_hand and _has_changed(file)]
    for file in changed:
        del current[file.id]
    question = partial(make_plan, marks=current, confirmed=confirmed, is_intact=can_stay)
    rest = gatherer.answer(job, question)
    return Plan([*rest.drops, *(Drop(file, hold=Hold.CHANGED) for file in changed)])


def looks_intact(file: File) -> bool:
    return is_unchanged(file.path, file.stamp)


def _has_changed(file: File) -> bool:
    return os.path.lexists(file.path) and not looks_intact(file) and not why_out_of_reach(file.path)
