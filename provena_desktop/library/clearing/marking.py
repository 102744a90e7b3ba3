"""Marking everything that a folder holds. A mark covers what is there now, and nothing that comes later."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from provena_desktop.catalog import files, marks
from provena_desktop.files.clearing.entries import Entry, entries_in, entry_at, walk_entries
from provena_desktop.files.walk import is_skipped
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.following import holder_of
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision, Folder, Mark, is_kept_by_hand, is_managed
from provena_desktop.model.places.entries import WITH_ITS_FOLDER, Form, PathMark, decision_at


def mark_folder(library: Library, job: Job, folder: Path, decision: Decision | None) -> int:
    """Returns how many files it marked or cleared. Keep marks that were made further in stand, until cleared."""
    check_folder(library, folder, decision)
    top, followed = real_path(folder), library.folders()
    if decision is None:
        return _clear(library, top)
    job.report(Stage.LISTING)
    entries = [entry for entry in walk_entries(top, job.check) if not _is_librarys_own(library, entry.path)]
    with library.database.write() as transaction:
        listed = {path: file.id for path, (file, _) in files.load_names(transaction, top).items()}
        earlier, standing = marks.load_paths(transaction, top), dict[Path, Decision]()
        standing |= {path: mark.decision for path, mark in earlier.items() if _stands(mark, top)}
        kept = {file: mark for file, mark in marks.load(transaction).items() if is_kept_by_hand(mark)}
        for file in files.load_with_links(transaction, followed, listed.values()):
            is_own = file.id in kept and (kept[file.id].reason != WITH_ITS_FOLDER or top not in file.path.parents)
            if is_own or (file.protected and decision is Decision.DROP):
                standing |= dict.fromkeys(map(Path, (file.name, *file.other_names)), Decision.KEEP)
        chosen = [
            entry
            for entry in entries
            if not decision_at(entry.path, standing)
            and not (decision is Decision.DROP and is_protected(entry.path, followed))
        ]
        mark = Mark(decision, reason=WITH_ITS_FOLDER)
        marks.store(transaction, {listed[entry.path]: mark for entry in chosen if entry.path in listed})
        marks.forget_paths(transaction, (path for path in earlier if path not in standing))
        marks.store_paths(transaction, (_mark_of(entry, top, decision) for entry in chosen))
    return sum(entry.form is Form.FILE for entry in chosen)


def check_folder(library: Library, folder: Path, decision: Decision | None) -> None:
    """Raises `Refusal` if it cannot be given this mark."""
    top, followed = real_path(folder), library.folders()
    if not any(top.is_relative_to(each.path) for each in followed) and not _marks_in(library, top, decision):
        raise Refusal("{0} is not in the library. Scan its folder first.", folder)
    if decision and (entry_at(top).form is not Form.FOLDER or is_skipped(top) or entries_in(top) is None):
        raise Refusal("{0} cannot be listed, or lies in a trash or a quarantine.", folder)
    if decision is Decision.DROP and is_protected(top, followed):
        raise Refusal("{0} is in a protected folder, so it cannot be dropped.", top)


def can_mark_unlisted(library: Library, name: Path | str, decision: Decision | None) -> bool:
    """Whether a file that no scan lists can be marked: to except it from its folder's mark, or to take that back."""
    path, followed = real_path(name), library.folders()
    if entry_at(path).form not in (Form.FILE, Form.LITTER) or is_skipped(path) or not holder_of(path, followed):
        return _marks_in(library, path, decision)
    if decision is not Decision.DROP:
        return True
    return bool(_dropped_around(library, path)) and not (
        is_protected(path, followed) or _is_librarys_own(library, path)
    )


def mark_unlisted(library: Library, name: Path | str, decision: Decision | None) -> None:
    path = real_path(name)
    origin = (decision is Decision.DROP and _dropped_around(library, path)) or path
    with library.database.write() as transaction:
        marks.forget_paths(transaction, [path])
        marks.store_paths(transaction, [_mark_of(entry_at(path), origin, decision)] if decision else [])


def _marks_in(library: Library, path: Path, decision: Decision | None) -> bool:
    """Whether there is anything to clear, if that is the wish."""
    with library.database.read() as transaction:
        return decision is None and bool(marks.load_paths(transaction, path))


def _dropped_around(library: Library, path: Path) -> Path | None:
    marked = marked_folders(library)
    return next((folder for folder in path.parents if marked.get(folder) is Decision.DROP), None)


def marked_folders(library: Library) -> dict[Path, Decision]:
    """Those that the user named, without the folders in them."""
    with library.database.read() as transaction:
        found = marks.load_paths(transaction, form=Form.FOLDER)
    return {path: mark.decision for path, mark in found.items() if mark.origin == path}


def path_marks(library: Library) -> Mapping[Path, PathMark]:
    with library.database.read() as transaction:
        return marks.load_paths(transaction)


def ids_in(library: Library, folder: Path) -> set[int]:
    """The IDs under which a plan may list the files that were marked with a folder."""
    with library.database.read() as transaction:
        marked = marks.load_paths(transaction, top := real_path(folder))
        listed = files.load_names(transaction, top)
    return {mark.id for mark in marked.values()} | {file.id for path, (file, _) in listed.items() if path in marked}


def is_protected(path: Path, followed: Iterable[Folder]) -> bool:
    return is_managed(f"{path}/") or any(each.protected and path.is_relative_to(each.path) for each in followed)


def _clear(library: Library, top: Path) -> int:
    with library.database.write() as transaction:
        marked, listed = marks.load_paths(transaction, top), files.load_names(transaction, top)
        with_marks = marks.load(transaction, (file.id for file, _ in listed.values()))
        marks.store(transaction, dict.fromkeys(with_marks))
        marks.forget_paths(transaction, marked)
    cleared = {path for path, mark in marked.items() if mark.form is Form.FILE}
    return len(cleared | {path for path, (file, _) in listed.items() if file.id in with_marks})


def _stands(mark: PathMark, top: Path) -> bool:
    return mark.decision is Decision.KEEP and top in mark.origin.parents


def _is_librarys_own(library: Library, path: Path) -> bool:
    """Whether it is the library's file, or its log, a lock, a backup or the index."""
    return path == library.path or str(path).startswith((f"{library.path}.", f"{library.path}-"))


def _mark_of(entry: Entry, origin: Path, decision: Decision) -> PathMark:
    return PathMark(entry.path, origin, decision, entry.form, entry.stamp.size, entry.stamp.modified_ns)
