"""Finding the folders that repeat another, among the followed ones. Every file counts, whatever a scan takes."""

import os
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

from provena_desktop.catalog import files
from provena_desktop.files.identity import LARGE
from provena_desktop.files.labels import NO_LABELS, read_labels
from provena_desktop.files.trees.contents import Identified, identify
from provena_desktop.files.trees.entries import Entry, EntryKind, entry_at
from provena_desktop.files.trees.lasting import Places, less_lasting
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.folders.forest import Forest
from provena_desktop.library.library import Library
from provena_desktop.model.messages import Message
from provena_desktop.model.places.choosing import Amount, Choice, Chooser, Lot, Node
from provena_desktop.model.places.repeats import Repeat

_Sort = tuple[Places, frozenset[tuple[str, bytes]]]
"""A file's places and labels. Among files with the same bytes, these decide which can stand for which."""


def find_repeats(library: Library, job: Job) -> list[Repeat]:
    """The topmost such folders, the most space first. All that are `same` or `inside` can go together."""
    job.report(Stage.LISTING)
    forest = Forest(library, job)
    found = identify([entry for entries in forest.entries for entry in entries], job, _stored_hashes(library))
    own, lots = _in_lots(forest, found, job)
    nodes = [
        Node(parent, own[folder], forest.may_go[folder], forest.spareness(folder), forest.lateness(folder))
        for folder, parent in enumerate(forest.parents)
    ]
    chooser = Chooser(nodes, lots)
    repeats = [_repeat(choice, chooser.ends[choice.folder], forest, found) for choice in chooser.choose(job.check)]
    return sorted(repeats, key=lambda each: (-each.reclaimable_bytes, each.folder))


def _stored_hashes(library: Library) -> Callable[[Entry], str | None]:
    with library.database.read() as transaction:
        known = files.hashes(transaction, LARGE)
    # A file can be written to and given its old date back, but that moves the time of its inode's last change.
    stored_ns = entry_at(str(library.path)).modified_ns

    def stored(entry: Entry) -> str | None:
        stamp, sha256 = known.get(os.fsencode(entry.path), (None, None))
        is_unchanged = stamp == (entry.size, entry.modified_ns, f"{entry.device}:{entry.inode}" if entry.inode else "")
        return sha256 if is_unchanged and entry.changed_ns <= stored_ns else None

    return stored


def _in_lots(forest: Forest, found: Identified, job: Job) -> tuple[list[dict[int, Amount]], list[Lot]]:
    """Each folder's files by their lot, and the lots."""
    counts = Counter(found.keys.values())
    contents: dict[Hashable, dict[_Sort, list[tuple[int, Entry]]]] = {}
    own: list[dict[int, Amount]] = [{} for _ in forest.entries]
    numbers: dict[tuple[int, ...], int] = {}
    sizes = Counter[int]()

    def add(holders: tuple[int, ...], alike: Sequence[tuple[int, Entry]]) -> None:
        lot = numbers.setdefault(holders, len(numbers))
        sizes[lot] += alike[0][1].size
        for folder, entry in alike:
            count, size, freed = own[folder].get(lot, (0, 0, 0))
            own[folder][lot] = Amount(count + 1, size + entry.size, freed + entry.size * (entry.links <= 1))

    for folder, entries in enumerate(forest.entries):
        job.check()
        alone = []
        for entry in entries:
            if (key := found.keys.get(entry.path)) and counts[key] > 1:
                labels = read_labels(entry.path) if entry.kind is EntryKind.FILE else NO_LABELS
                sorts = contents.setdefault(key, {})
                sorts.setdefault((forest.places_of(folder, entry), labels), []).append((folder, entry))
            else:
                alone.append(entry)
        if alone:
            size = sum(entry.size for entry in alone)
            sizes[lot := numbers.setdefault((folder,), len(numbers))] = size
            own[folder][lot] = Amount(len(alone), size)
    for sorts in contents.values():
        for (places, labels), alike in sorts.items():
            serving = (
                each
                for sort, each in sorts.items()
                if each is alike or (labels <= sort[1] and not less_lasting(sort[0], places))
            )
            add(tuple(sorted({folder for copies in serving for folder, _ in copies})), alike)
    return own, [Lot(holders, sizes[lot]) for holders, lot in numbers.items()]


def _repeat(choice: Choice, end: int, forest: Forest, found: Identified) -> Repeat:
    unique = choice.files - choice.held.files
    paths = (entry.path for entries in forest.entries[choice.folder : end] for entry in entries) if unique else ()
    unknown = [path for path in paths if path in found.problems]
    return Repeat(
        *(Path(forest.paths[choice.folder]), Path(forest.paths[choice.other]), choice.relation),
        *(choice.files, unique, choice.held.freed, len(unknown)),
        Message("{0} cannot be read ({1})", unknown[0], found.problems[unknown[0]]) if unknown else "",
    )
