"""The public Python API. Its names, arguments and columns keep working in every later release."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Self

from provena_desktop.exchange.tables import Cell, Table
from provena_desktop.jobs.job import Job
from provena_desktop.kinds import chosen_media
from provena_desktop.library import following, library
from provena_desktop.library.editing import tracing
from provena_desktop.library.editing.unused import unused_footage
from provena_desktop.library.folders import tables as folder_tables
from provena_desktop.library.folders.comparing import compare_folders
from provena_desktop.library.folders.repeating import find_repeats
from provena_desktop.library.projects import using
from provena_desktop.library.reports import reporting, tables
from provena_desktop.library.reports.report_tables import REPORT_TABLES
from provena_desktop.library.review.lookup import Finder
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.errors import Refusal

__all__ = ["Library", "Refusal"]

_Path = str | PathLike[str]
_Rows = list[dict[str, Cell]]


class Library:
    """Each listing returns the rows of the command with its name. Bad input raises `Refusal`."""

    def __init__(self, path: _Path | None = None) -> None:
        """Opens or creates a library: by default, the one that the programs use."""
        self._library = library.Library(Path(path) if path else None)
        self._finder = Finder(self._library)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._library.close()

    def scan(self, *folders: _Path, media: str | Iterable[str] | None = None) -> None:
        """Adds folders, and brings the whole library up to date. `media` is as for `scan --media`, or a list."""
        chosen = None if media is None else chosen_media(media)
        for folder in folders:
            following.add_folder(self._library, Path(folder))
        if chosen:
            following.set_media(self._library, list(map(Path, folders)), chosen)
        if problem := scan(self._library, Job()).incomplete:
            raise problem

    def files(self) -> _Rows:
        return _rows(tables.file_table(self._library))

    def pairs(self) -> _Rows:
        return _rows(tables.pair_table(self._library))

    def groups(self) -> _Rows:
        return _rows(tables.group_table(self._library))

    def decisions(self) -> _Rows:
        return _rows(tables.decision_table(self._library))

    def report(self) -> _Rows:
        return _rows(REPORT_TABLES["folder"](reporting.report(self._library)))

    def projects(self) -> _Rows:
        return _rows(tables.project_table(using.current_uses(self._library, Job())))

    def add_project(self, path: _Path) -> None:
        """As `projects PATH`: the project counts wherever it lies, until it is forgotten."""
        using.name_project(self._library, Job(), Path(path))

    def forget_project(self, path: _Path) -> None:
        using.forget_project(self._library, Path(path))

    def unused(self, folder: _Path) -> list[str]:
        """The paths that `projects --unused` lists."""
        return [file.name for file in unused_footage(self._library, Job(), Path(folder)).files]

    def timeline(self, clip: _Path, out: _Path, overwrite: bool = False) -> None:
        tracing.check_target(Path(out), overwrite)
        found = tracing.trace_timeline(self._library, Job(), Path(clip), self._finder)
        tracing.save_timeline(found, Path(out), overwrite)

    def lookup(self, clip: _Path) -> _Rows:
        return _rows(tables.lookup_table([self._finder.look_up(Job(), Path(clip)).group]))

    def compare(self, a: _Path, b: _Path, *, copies: bool | None = None) -> _Rows:
        """`copies` is True for `--copies`, and False for `--exact`."""
        found = compare_folders(Job(), Path(a), Path(b), self._library, copies)
        return _rows(folder_tables.comparison_table(found))

    def duplicate_folders(self) -> _Rows:
        return _rows(folder_tables.repeat_table(find_repeats(self._library, Job())))


def _rows(table: Table) -> _Rows:
    """An enum becomes its text, as in JSON."""
    plain = ((str(cell) if isinstance(cell, str) else cell for cell in row) for row in table.rows)
    return [dict(zip(table.columns, row, strict=True)) for row in plain]
