"""Marking and dismissing files that are named by their paths, and marking by the keeper rules."""

from collections.abc import Iterable

from provena_desktop.library.library import Library
from provena_desktop.model.errors import Refusal
from provena_desktop.model.inventory import pair_of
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


def take_suggestions(library: Library, level: Level, is_trial: bool = False) -> list[Suggestion]:
    """They replace all earlier suggestions, and no mark that was made by hand."""
    inventory, marks = library.inventory(), library.marks()
    keeper = library.keeper(inventory)
    suggestions = suggest(inventory, keeper, marks, level)
    if level is not Level.EXACT:
        suggestions += advise_on_imported(inventory, keeper, marks, library.settings().thresholds.coverage)
    if not is_trial:
        earlier: dict[int, Mark | None] = {file: None for file, mark in marks.items() if not mark.by_hand}
        library.set_marks(earlier | as_marks(suggestions, marks))
    return suggestions
