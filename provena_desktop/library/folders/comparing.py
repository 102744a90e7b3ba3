"""Whether all of one folder is in another. People delete on its word, so it trusts nothing that was stored."""

import os
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from provena_desktop.files.labels import read_labels
from provena_desktop.files.listing import visit
from provena_desktop.files.trees.contents import CHANGED, Identified, identify
from provena_desktop.files.trees.entries import Branch, Entry, EntryKind, Views, entry_at, walk_tree
from provena_desktop.files.trees.lasting import (
    NEVER_LASTING,
    Places,
    less_lasting,
    own_places,
    places_of_file,
    places_of_folders,
)
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.kinds import medium_by_name
from provena_desktop.library.folders.own_files import OwnFiles
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Refusal
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.comparison import Comparison, Row, Side, State
from provena_desktop.model.places.surroundings import Fleeting

# The most media that are decoded unasked. More finds copies in larger folders, and keeps the answer waiting.
_MOST_BYTES, _MOST_FILES = 4_000_000_000, 2000


class _Item(NamedTuple):
    """An entry of one side."""

    entry: Entry
    below: str
    """Its path from the top."""
    places: Places
    is_in_both: bool
    labels: frozenset[tuple[str, bytes]]


def compare_folders(
    job: Job, a: Path, b: Path, library: Library | None = None, finds_copies: bool | None = None
) -> Comparison:
    """Reads both folders. It adds nothing to `library`, which is only kept from being opened as one of their files.

    `finds_copies` says whether to decode the media that are not identical; by default it does if there are few.
    """
    tops = {Side.A: _folder_at(a), Side.B: _folder_at(b)}
    if entry_at(str(tops[Side.A])).is_view_of(entry_at(str(tops[Side.B]))):
        raise Refusal("{0} and {1} are the same folder, so neither is a copy of the other.", a, b)
    job.report(Stage.LISTING)
    walks = {side: walk_tree(top, job.check) for side, top in tops.items()}
    own = {side: own_places(tops[side], tops[side.opposite]) for side in Side}
    mask = OwnFiles(library).masked
    items = {
        side: [item._replace(entry=mask(item.entry)) for item in _items(walks[side], walks[side.opposite], own[side])]
        for side in Side
    }
    inner = Side.A if tops[Side.A].is_relative_to(tops[Side.B]) else Side.B
    entries = {item.entry.path: item.entry for side in Side for item in items[side]}
    found = identify(list(entries.values()), job, against={item.entry.path for item in items[inner]})
    rows: dict[tuple[Side, str], Row] = {}
    for side in Side:
        copies = _Copies(items[side.opposite], found)
        rows |= {(side, item.entry.path): copies.row_of(item, side) for item in items[side]}
    notes: list[str] = [
        Message("{0} is or lies in {1}, which may not last.", tops[side], max(own[side]).words)
        for side in Side
        if own[side] and (side is Side.B or max(own[side]) in NEVER_LASTING)
    ]
    if any(item.is_in_both for item in items[Side.A]):
        notes.append(Message("Some files lie in both folders at once. None of those counts as a copy."))
    if finds_copies is not False:
        notes += _note_contained(job, items, rows, is_asked=bool(finds_copies))
    for side, top in tops.items():
        _note_changes(rows, side, walks[side], walk_tree(top, job.check))
    return Comparison(tops[Side.A], tops[Side.B], [row for _, row in sorted(_confirmed(rows))], notes)


def _folder_at(given: Path) -> Path:
    if error := visit(str(path := real_path(given))).problem:
        raise Refusal("{0} cannot be compared: {1}.", given, error.strerror)
    return path


def _entries_of(branch: Branch) -> list[Entry]:
    return [Entry(branch.path, EntryKind.UNREADABLE, text=branch.problem)] if branch.problem else branch.entries


def _items(branches: list[Branch], others: list[Branch], of_top: Iterable[Fleeting]) -> Iterator[_Item]:
    views, start = Views(), len(branches[0].path.rstrip(os.sep)) + 1
    for branch in others:
        for entry in branch.status, *branch.entries:
            views.add(entry)
    of_folders = places_of_folders(branches, (kind for kind in of_top if kind in NEVER_LASTING))
    for branch, places in zip(branches, of_folders, strict=True):
        is_in_both = views.find(branch.status) is not None
        for entry in _entries_of(branch):
            yield _Item(
                entry,
                entry.path[start:],
                places_of_file(entry.path, places),
                is_in_both or views.find(entry) is not None,
                read_labels(entry.path) if entry.kind is EntryKind.FILE else frozenset(),
            )


def _why_no_copy(copy: _Item, item: _Item) -> str:
    """Why a file of the other side cannot stand for this one, whatever it holds."""
    if copy.is_in_both:
        return Message("{0} lies in both folders", copy.entry.path)
    if place := less_lasting(copy.places, item.places):
        return Message("its copy {0} lies in {1}", copy.entry.path, place.words)
    if lacking := item.labels - copy.labels:
        return Message("its copy {0} lacks the file manager's {1}", copy.entry.path, min(lacking)[0])
    return ""


class _Copies:
    """One side's entries, by what they hold."""

    def __init__(self, items: Iterable[_Item], found: Identified) -> None:
        self._found = found
        self._by_key: dict[Hashable, dict[Hashable, _Item]] = {}
        self._by_name: dict[tuple[Hashable, str], _Item] = {}
        self._unread: dict[int | None, _Item] = {}
        """By size, if that is known."""
        for item in items:
            path = item.entry.path
            if key := found.keys.get(path):
                # One of each sort is enough, so that a file which lies in thousands of folders costs no more.
                self._by_key.setdefault(key, {}).setdefault((item.places, item.is_in_both, item.labels), item)
                self._by_name.setdefault((key, item.below.rpartition(os.sep)[2]), item)
                self._by_name[key, os.sep + item.below] = item
            elif path in found.problems and not item.places and not item.is_in_both:
                self._unread.setdefault(item.entry.size if item.entry.kind is EntryKind.FILE else None, item)

    def row_of(self, item: _Item, side: Side) -> Row:
        """The row of an entry of the other side."""
        entry, key = item.entry, self._found.keys.get(item.entry.path)
        row = Row(Path(entry.path), side, State.ONLY_HERE, size=entry.size)
        if problem := self._found.problems.get(entry.path):
            return row._replace(state=State.NOT_KNOWN, note=problem)
        named = (self._by_name.get((key, name)) for name in (os.sep + item.below, row.path.name))
        why = ""
        for copy in chain(filter(None, named), self._by_key.get(key, {}).values()):
            if not (why := _why_no_copy(copy, item)):
                is_link = entry.inode and (entry.device, entry.inode) == (copy.entry.device, copy.entry.inode)
                note = Message("a hard link: the two share their bytes on the disk") if is_link else ""
                return row._replace(state=State.IDENTICAL, other=Path(copy.entry.path), note=note)
        if entry.kind is EntryKind.LINK:
            return row._replace(note=why or Message("a link to {0}", entry.text))
        if entry.kind is EntryKind.SPECIAL:
            return row._replace(note=Message("a pipe or a device, not a file"))
        if unread := self._unread.get(entry.size) or self._unread.get(None):
            note = Message("{0} may hold it, and cannot be read", unread.entry.path)
            return row._replace(state=State.NOT_KNOWN, note=note)
        return row._replace(note=why)


def _note_contained(
    job: Job, items: dict[Side, list[_Item]], rows: dict[tuple[Side, str], Row], is_asked: bool
) -> list[str]:
    """Finds the leftover media that lose nothing to a file of the other side. Returns why it did not look."""
    media = {side: {item.entry.path: item for item in items[side] if _is_media(item.entry)} for side in Side}
    left = [
        (side, item)
        for side in Side
        for path, item in media[side].items()
        if rows[side, path].state is State.ONLY_HERE and not rows[side, path].note and media[side.opposite]
    ]
    needed = {item.entry for _, item in left}
    needed |= {item.entry for side in {side for side, _ in left} for item in media[side.opposite].values()}
    if not left:
        return []
    if not is_asked and (len(needed) > _MOST_FILES or sum(entry.size for entry in needed) > _MOST_BYTES):
        return [Message("Only identical files were sought: there is too much to decode unasked.")]
    from provena_desktop.library.folders.containing import find_holders  # it loads the decoders

    def may_serve(side: Side, item: _Item, path: str) -> bool:
        return path in media[side.opposite] and not _why_no_copy(media[side.opposite][path], item)

    questions = [(Path(item.entry.path), partial(may_serve, side, item)) for side, item in left]
    try:
        holders = find_holders(job, sorted(Path(entry.path) for entry in needed), questions)
    except Refusal as refusal:
        return [Message("Only identical files were sought: {0}", text_of(refusal))]
    for (side, item), holder in zip(left, holders, strict=True):
        if holder:
            rows[side, item.entry.path] = rows[side, item.entry.path]._replace(state=State.CONTAINED, other=holder)
    return []


def _is_media(entry: Entry) -> bool:
    return entry.size > 0 and medium_by_name(os.fsencode(entry.path.rpartition(os.sep)[2])) is not None


def _note_changes(rows: dict[tuple[Side, str], Row], side: Side, before: list[Branch], after: list[Branch]) -> None:
    """Nothing is known of a file that came, went or changed meanwhile."""
    then, now = (
        {entry.path: entry.version for branch in walk for entry in _entries_of(branch)} for walk in (before, after)
    )
    for path in then.keys() | now.keys():
        if then.get(path) != now.get(path):
            rows[side, path] = Row(
                Path(path), side, State.NOT_KNOWN, size=(now.get(path) or then[path])[1], note=CHANGED
            )


def _confirmed(rows: dict[tuple[Side, str], Row]) -> Iterator[tuple[tuple[Side, str], Row]]:
    """The rows, with nothing resting on a file that has changed."""
    for key, row in rows.items():
        if row.other and rows[row.side.opposite, str(row.other)].note is CHANGED:
            note = Message("{0} changed while it was being read", row.other)
            yield key, row._replace(state=State.NOT_KNOWN, other=None, note=note)
        else:
            yield key, row
