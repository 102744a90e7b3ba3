"""Marking and dismissing files that are named by their paths, and marking by the keeper rules."""

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from provena_desktop.jobs.job import Job
from provena_desktop.library.clearing.marking import can_mark_unlisted, check_folder, mark_folder, mark_unlisted
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library, real_path
from provena_desktop.library.scan.scanning import renew_old_matches
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision, File, Folder, Mark
from provena_desktop.model.inventory import pair_of
from provena_desktop.model.rules.choices import Choose
from provena_desktop.model.rules.dossier import Dossier
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.rules.scope import Reach, Scope
from provena_desktop.model.rules.suggestions import Level, Suggested, Suggestion, advise_on_imported, as_marks, suggest
from provena_desktop.model.rules.toss_ups import Preference, suggest_and_settle


def mark_files(library: Library, names: Iterable[str], decision: Decision | None, job: Job | None = None) -> int:
    """Marks files, and everything in folders. Returns how many files that is. A refusal leaves all unmarked."""
    folders, unlisted, listed = list[Path](), list[str](), list[int]()
    for name in names:
        if os.path.isdir(real_path(name)):  # noqa: PTH112 (pathlib raises where it may not look)
            check_folder(library, Path(name), decision)
            folders.append(Path(name))
        elif not library.find_file(name) and can_mark_unlisted(library, name, decision):
            unlisted.append(name)
        else:
            listed.append(library.file(name).id)
    library.set_marks(dict.fromkeys(listed, Mark(decision) if decision else None))
    for name in unlisted:
        mark_unlisted(library, name, decision)
    return len(listed) + len(unlisted) + sum(mark_folder(library, job or Job(), each, decision) for each in folders)


def dismiss_files(library: Library, a: str, b: str, is_dismissed: bool = True) -> None:
    one, other = library.file(a), library.file(b)
    if one.id == other.id:
        raise Refusal("{0} and {1} are the same file.", a, b)
    if one.content is None or other.content is None:
        raise Refusal("{0} has not been read.", b if one.content else a)
    library.set_dismissed([pair_of(one.content, other.content)], is_dismissed)


class Wish(NamedTuple):
    """What the user asks of the suggestions."""

    level: Level = Level.PLAIN
    among: Collection[int] | None = None
    """The IDs of the only files that may be dropped."""
    scope: Scope = Scope.ALL
    drop_from: Path | None = None
    preference: Preference | None = None
    """For toss-ups. Without one, they are left."""


def find_suggestions(library: Library, job: Job, gatherer: Gatherer, marks: Marks, wish: Wish) -> Suggested:
    """The files to drop, and the advice on imported contents."""
    level, among, folders = wish.level, wish.among, library.folders()
    reach = Reach(wish.scope, wish.drop_from and known_folder(wish.drop_from, folders), folders)
    preference = known_folder(wish.preference, folders) if isinstance(wish.preference, Path) else wish.preference
    gatherer.look_for_projects(job)
    found = gatherer.answer(job, lambda dossier: suggest_and_settle(dossier, marks, level, among, reach, preference))
    if level is not Level.EXACT:
        advice = advise_on_imported(gatherer.inventory, gatherer.ranking, marks, library.settings().thresholds.coverage)
        found.suggestions.extend(
            each for each in advice if reach.allows(each.file, each.kept) and (among is None or each.file.id in among)
        )
    return found


def known_folder(given: Path, followed: Sequence[Folder]) -> Path:
    path = real_path(given)
    if not path.is_dir():
        raise Refusal("{0} does not exist, or is not a folder.", given)
    if not any(path.is_relative_to(folder.path) or folder.path.is_relative_to(path) for folder in followed):
        raise Refusal("{0} is not in the library. Scan its folder first.", given)
    return path


def mark_identical(dossier: Dossier, marks: Marks) -> tuple[dict[int, Mark], set[int]]:
    """New marks that leave one of each set of identical files, and the IDs of all such files that are then to go."""
    inventory = dossier.inventory
    twins = {file.id for file in inventory.files.values() if file.content and inventory.has_exact_copies(file.content)}
    dropped = {file for file, mark in marks.items() if mark.decision is Decision.DROP}
    found = suggest(dossier, marks, Level.EXACT, twins - dropped).suggestions
    going = {each.file.id for each in found}
    # The one that stays gets no mark, as it may yet go for a better copy.
    return {file: mark for file, mark in as_marks(found, marks).items() if file in going}, (twins & dropped) | going


def mark_changes(
    suggestions: Iterable[Suggestion], marks: Marks, among: Collection[int] | None = None
) -> dict[int, Mark | None]:
    """The changes of marks that taking suggestions makes. They replace earlier suggestions, but no mark by hand."""
    earlier = (file for file, mark in marks.items() if not mark.by_hand and (among is None or file in among))
    return {**dict.fromkeys(earlier), **as_marks(suggestions, marks)}


def take_suggestions(library: Library, job: Job, wish: Wish, is_trial: bool = False) -> Suggested:
    renew_old_matches(library, job)
    found = find_suggestions(library, job, Gatherer(library, library.inventory()), library.marks(), wish)
    if not is_trial:
        # Reading the files takes time, in which more marks may have been made by hand.
        library.set_marks(mark_changes(found.suggestions, library.marks()))
    return found


def the_oldest(files: list[File]) -> list[File]:
    """By the file's own time. One that is out of reach cannot be the keeper."""
    return sorted(files, key=lambda file: (not file.is_at_hand, file.stamp.modified_ns, file.name))[:1]


def those_in(folder: Path) -> Choose:
    return lambda files: [file for file in files if file.path.is_relative_to(folder)]


def those_outside(folder: Path) -> Choose:
    """Picks a group's files outside a folder. If none is inside, it picks none, so that the group is not marked."""

    def choose(files: list[File]) -> list[File]:
        others = [file for file in files if not file.path.is_relative_to(folder)]
        return others if len(others) < len(files) else []

    return choose
