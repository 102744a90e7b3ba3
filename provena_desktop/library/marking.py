"""Marking and dismissing files that are named by their paths, and marking by the keeper rules."""

from collections.abc import Collection, Iterable

from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal
from provena_desktop.model.inventory import Inventory, pair_of
from provena_desktop.model.keeper import Keeper
from provena_desktop.model.plan import Marks
from provena_desktop.model.settings import Settings
from provena_desktop.model.suggestions import Level, Suggestion, advise_on_imported, as_marks, suggest
from provena_desktop.model.video import Decision, Mark


def mark_files(library: Library, names: Iterable[str], decision: Decision | None) -> None:
    library.set_marks({library.file(name).id: Mark(decision) if decision else None for name in names})


def dismiss_files(library: Library, a: str, b: str, is_dismissed: bool = True) -> None:
    one, other = library.file(a), library.file(b)
    if one.id == other.id:
        raise Refusal(f"{a} and {b} are the same file.")
    if one.video is None or other.video is None:
        raise Refusal(f"{b if one.video else a} has not been read.")
    library.set_dismissed([pair_of(one.video, other.video)], is_dismissed)


def find_suggestions(
    inventory: Inventory, settings: Settings, marks: Marks, level: Level, among: Collection[int] | None = None
) -> list[Suggestion]:
    """The files to drop, and the advice on imported videos, of all files or of those `among` some IDs."""
    keeper = Keeper(inventory, settings.keeper_order)
    found = suggest(inventory, keeper, marks, level, among)
    if level is not Level.EXACT:
        advice = advise_on_imported(inventory, keeper, marks, settings.thresholds.coverage)
        found += [each for each in advice if among is None or each.file.id in among]
    return found


def mark_changes(
    suggestions: Iterable[Suggestion], marks: Marks, among: Collection[int] | None = None
) -> dict[int, Mark | None]:
    """What taking suggestions does: they replace the earlier ones, and no mark that was made by hand."""
    earlier = (file for file, mark in marks.items() if not mark.by_hand and (among is None or file in among))
    return {**dict.fromkeys(earlier), **as_marks(suggestions, marks)}


def take_suggestions(library: Library, level: Level, is_trial: bool = False) -> list[Suggestion]:
    marks = library.marks()
    suggestions = find_suggestions(library.inventory(), library.settings(), marks, level)
    if not is_trial:
        library.set_marks(mark_changes(suggestions, marks))
    return suggestions
