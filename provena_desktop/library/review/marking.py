"""Marking and dismissing files that are named by their paths, and marking by the keeper rules."""

from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

from provena_desktop.jobs.job import Job
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision, File, Mark
from provena_desktop.model.inventory import pair_of
from provena_desktop.model.rules.plan import Marks
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.rules.suggestions import (
    Choose,
    Level,
    Suggested,
    Suggestion,
    advise_on_imported,
    as_marks,
    suggest,
)


def mark_files(library: Library, names: Iterable[str], decision: Decision | None) -> None:
    library.set_marks({library.file(name).id: Mark(decision) if decision else None for name in names})


def dismiss_files(library: Library, a: str, b: str, is_dismissed: bool = True) -> None:
    one, other = library.file(a), library.file(b)
    if one.id == other.id:
        raise Refusal("{0} and {1} are the same file.", a, b)
    if one.content is None or other.content is None:
        raise Refusal("{0} has not been read.", b if one.content else a)
    library.set_dismissed([pair_of(one.content, other.content)], is_dismissed)


def find_suggestions(
    library: Library, job: Job, gatherer: Gatherer, marks: Marks, level: Level, among: Collection[int] | None = None
) -> Suggested:
    """The files to drop, and the advice on imported contents, of all files or of those `among` some IDs."""
    found = gatherer.answer(job, partial(suggest, marks=marks, level=level, among=among))
    if level is not Level.EXACT:
        advice = advise_on_imported(gatherer.inventory, gatherer.ranking, marks, library.settings().thresholds.coverage)
        found.suggestions.extend(each for each in advice if among is None or each.file.id in among)
    return found


def mark_changes(
    suggestions: Iterable[Suggestion], marks: Marks, among: Collection[int] | None = None
) -> dict[int, Mark | None]:
    """The changes of marks that taking suggestions makes. They replace earlier suggestions, but no mark by hand."""
    earlier = (file for file, mark in marks.items() if not mark.by_hand and (among is None or file in among))
    return {**dict.fromkeys(earlier), **as_marks(suggestions, marks)}


def take_suggestions(library: Library, job: Job, level: Level, is_trial: bool = False) -> Suggested:
    found = find_suggestions(library, job, Gatherer(library, library.inventory()), library.marks(), level)
    if not is_trial:
        # Reading the files takes time, in which more marks may have been made by hand.
        library.set_marks(mark_changes(found.suggestions, library.marks()))
    return found


def the_best(ranking: Ranking) -> Choose:
    return lambda files: [min(files, key=ranking.rank)]


def those_in(folder: Path) -> Choose:
    return lambda files: [file for file in files if file.path.is_relative_to(folder)]


def those_outside(folder: Path) -> Choose:
    """Picks a group's files outside a folder. If none is inside, it picks none, so that the group is not marked."""

    def choose(files: list[File]) -> list[File]:
        others = [file for file in files if not file.path.is_relative_to(folder)]
        return others if len(others) < len(files) else []

    return choose
