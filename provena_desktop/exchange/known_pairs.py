"""The user's table of pairs that are known to be copies or not."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from provena_desktop.exchange.tables import as_typed
from provena_desktop.model.errors import Refusal

MAX_BYTES = 20_000_000
_COLUMNS = "a", "b", "same"
_ANSWERS = dict.fromkeys(("1", "1.0", "true", "t", "yes", "y", "same", "copy"), True) | dict.fromkeys(
    ("0", "0.0", "false", "f", "no", "n", "different"), False
)


class KnownPair(NamedTuple):
    a: str
    b: str
    same: bool


def read_known_pairs(path: Path) -> list[KnownPair]:
    """The header may lie below a title, in any letter case and order, and sets the separator."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"{path} is past the limit of {MAX_BYTES // 10**6} MB.")
        text = path.read_text("utf-8-sig", "surrogateescape")
        for separator in ",;\t|":
            rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
            for place, row in enumerate(rows):
                if set(_COLUMNS) <= set(header := [cell.strip().lower() for cell in row]):
                    return _pairs(path, header, rows[place + 1 :], place + 2)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    except csv.Error as error:
        raise Refusal(f"{path} is not a CSV file: {error}.") from error
    raise Refusal(f"{path} has no header with the columns a, b and same. It must be a CSV file, saved as UTF-8.")


def _pairs(path: Path, header: list[str], rows: list[list[str]], first_number: int) -> list[KnownPair]:
    known: dict[frozenset[str], KnownPair] = {}
    for number, row in enumerate(rows, first_number):
        cells = dict(zip(header, map(str.strip, row), strict=False))
        a, b, answer = (cells.get(column, "") for column in _COLUMNS)
        if not any(cells.values()) or (a.lower(), b.lower(), answer.lower()) == _COLUMNS:
            continue
        if not a or not b:
            raise Refusal(f"{path}, row {number}: a and b must each name a file.")
        if answer.lower() not in _ANSWERS:
            raise Refusal(f"{path}, row {number}: same must be yes or no (or 1 or 0), not {answer!r}.")
        pair = KnownPair(as_typed(a), as_typed(b), _ANSWERS[answer.lower()])
        if known.setdefault(frozenset((a, b)), pair).same != pair.same:
            raise Refusal(f"{path}, row {number}: an earlier row says the opposite of {a} and {b}.")
    return list(known.values())
