"""The user's table of pairs that are known to be copies or not."""

from pathlib import Path
from typing import NamedTuple

from provena_desktop.exchange.columns import read_columns
from provena_desktop.exchange.tables import as_typed
from provena_desktop.model.errors import Refusal

MAX_BYTES = 20_000_000
_ANSWERS = dict.fromkeys(("1", "1.0", "true", "t", "yes", "y", "same", "copy"), True) | dict.fromkeys(
    ("0", "0.0", "false", "f", "no", "n", "different"), False
)


class KnownPair(NamedTuple):
    a: str
    b: str
    same: bool


def read_known_pairs(path: Path) -> list[KnownPair]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal(f"{path} is past the limit of {MAX_BYTES // 10**6} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    known: dict[frozenset[str], KnownPair] = {}
    for number, (a, b, answer) in read_columns(data, ("a", "b", "same"), path):
        if not a or not b:
            raise Refusal(f"{path}, row {number}: a and b must each name a file.")
        if answer.lower() not in _ANSWERS:
            raise Refusal(f"{path}, row {number}: same must be yes or no (or 1 or 0), not {answer!r}.")
        pair = KnownPair(as_typed(a), as_typed(b), _ANSWERS[answer.lower()])
        if known.setdefault(frozenset((a, b)), pair).same != pair.same:
            raise Refusal(f"{path}, row {number}: an earlier row says the opposite of {a} and {b}.")
    return list(known.values())
