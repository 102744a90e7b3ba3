"""The tables of the Suggest dialog: what would be dropped, the toss-ups, and what could not be checked."""

from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar

from PySide6.QtCore import QCoreApplication

from provena_desktop.model.files import File, Status
from provena_desktop.model.rules.dossier import Pair
from provena_desktop.model.rules.plan import Drop
from provena_desktop.model.rules.suggestions import Level, Suggestion
from provena_desktop.ui.text import figures, move_words, words
from provena_desktop.ui.text.paths import told_apart
from provena_desktop.ui.widgets.rows import Column, Table

translate = QCoreApplication.translate

_Row = TypeVar("_Row")


def suggestion_table() -> Table[Suggestion]:
    columns: list[Column[Suggestion]] = _file_columns(translate("suggest", "Drop"), attrgetter("file", "kept"))
    columns.append(_size_column(lambda each: each.file))
    columns.extend(_file_columns(translate("suggest", "Keep"), attrgetter("kept", "file")))
    columns.append(Column(translate("suggest", "Why"), _why))
    nothing = translate("suggest", "Nothing more can safely be suggested with these options.")
    return Table(translate("suggest", "Suggestions"), columns, nothing)


def toss_up_table() -> Table[Pair]:
    columns: list[Column[Pair]] = _file_columns(translate("suggest", "One file"), attrgetter("kept", "dropped"))
    columns.append(_size_column(lambda pair: pair.kept))
    columns.extend(_file_columns(translate("suggest", "The other"), attrgetter("dropped", "kept")))
    columns.append(_size_column(lambda pair: pair.dropped))
    nothing = translate("suggest", "No toss-up is left. One is a pair whose files do not show which came first.")
    return Table(translate("suggest", "Toss-ups"), columns, nothing)


def unchecked_table() -> Table[Drop]:
    columns: list[Column[Drop]] = _file_columns(translate("suggest", "File"), attrgetter("file", "file"))
    columns.append(Column(translate("suggest", "Why it stays"), move_words.why_held, 480))
    return Table(translate("suggest", "Not checked"), columns)


def _file_columns(title: str, files: Callable[[_Row], tuple[File, File]]) -> list[Column[_Row]]:
    """The name and the folder of the first of a row's two files."""

    def folder(row: _Row) -> str:
        own, other = (file.path.parent for file in files(row))
        return told_apart([own, other])[own]

    def tip(row: _Row) -> list[str]:
        return [files(row)[0].name]

    return [
        Column(title, lambda row: files(row)[0].path.name, tip=tip),
        Column(translate("suggest", "In"), folder, tip=tip),
    ]


def _size_column(file: Callable[[_Row], File]) -> Column[_Row]:
    return Column(translate("suggest", "Size"), lambda row: figures.size(file(row).stamp.size), 76)


def _why(suggestion: Suggestion) -> str:
    if suggestion.file.status is Status.IMPORTED:
        return translate("suggest", "Advice, on hashes")
    if suggestion.is_settled:
        return translate("suggest", "Toss-up, by your rule")
    what = {
        Level.EXACT: translate("suggest", "Exact"),
        Level.PLAIN: translate("suggest", "Copy"),
        Level.EDITED: translate("suggest", "Edit"),
    }[suggestion.level]
    rule = words.keeper_rule(suggestion.rule) if suggestion.rule else translate("suggest", "You chose it")
    return figures.joined(what, rule)
