"""Rows as CSV and JSON. Users' text stays text."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

from provena_desktop.model.errors import Refusal

Cell = str | int | float | bool | None

_FORMULA_STARTS = "=", "+", "-", "@", "\t", "\r", "\n"


class Table(NamedTuple):
    """Column names and rows, to be written as CSV or JSON."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def write_csv(table: Table, stream: TextIO) -> None:
    writer = csv.writer(stream)
    writer.writerow(table.columns)
    writer.writerows([_for_spreadsheets(cell) for cell in row] for row in table.rows)


def write_json(table: Table, stream: TextIO) -> None:
    """Writes ASCII, which is valid whatever bytes a name holds. Those not in UTF-8 become \\udc80 to \\udcff."""
    stream.write("[")
    for place, row in enumerate(table.rows):
        stream.write(("," if place else "") + "\n" + json.dumps(dict(zip(table.columns, row, strict=True))))
    stream.write("\n]\n")


def save(table: Table, path: Path) -> None:
    """As JSON if the name ends in .json, else as CSV."""
    try:
        with path.open("w", encoding="utf-8", errors=sys.getfilesystemencodeerrors(), newline="") as stream:
            (write_json if path.suffix.lower() == ".json" else write_csv)(table, stream)
    except OSError as error:
        raise Refusal("{0} cannot be written: {1}.", path, error.strerror) from error


def as_text(cell: str) -> str:
    """Puts an apostrophe before a cell that a spreadsheet would otherwise run as a formula."""
    return f"'{cell}" if cell.lstrip(" '").startswith(_FORMULA_STARTS) else cell


def as_typed(cell: str) -> str:
    """The reverse of `as_text`."""
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def _for_spreadsheets(cell: Cell) -> Cell:
    if isinstance(cell, bool):
        return str(cell).lower()
    return as_text(cell) if isinstance(cell, str) else cell
