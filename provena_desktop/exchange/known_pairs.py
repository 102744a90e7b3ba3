"""The user's table of pairs that are known to be copies or not."""

from pathlib import Path
from typing import NamedTuple

from provena_desktop.exchange.columns import read_columns
from provena_desktop.exchange.tables import as_typed
from provena_desktop.model.errors import Refusal

# Bytes of the largest table that is accepted. It is read whole, so higher values risk more memory.
MAX_BYTES = 20_000_000
_ANSWERS = dict.fromkeys(("1", "1.0", "true", "t", "yes", "y", "same", "copy"), True) | dict.fromkeys(
    ("0", "0.0", "false", "f", "no", "n", "different"), False
)


class KnownPair(NamedTuple):
    """The names of two files, and whether the user says that they are copies."""

    a: str
    b: str
    same: bool


def read_known_pairs(path: Path) -> list[KnownPair]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refusal("{0} is past the limit of {1} MB.", path, MAX_BYTES // 10**6)
        data = path.read_bytes()
    except OSError as error:
        raise Refusal("{0} cannot be read: {1}.", path, error.strerror) from error
    known: dict[frozenset[str], KnownPair] = {}
    for number, (a, b, answer) in read_columns(data, ("a", "b", "same"), path):
        if not a or not b:
            raise Refusal("{0}, row {1}: a and b must each name a file.", path, number)
        if answer.lower() not in _ANSWERS:
            raise Refusal("{0}, row {1}: same must be yes or no (or 1 or 0), not {2}.", path, number, repr(answer))
        pair = KnownPair(as_typed(a), as_typed(b), _ANSWERS[answer.lower()])
        if known.setdefault(frozenset((a, b)), pair).same != pair.same:
            raise Refusal("{0}, row {1}: an earlier row says the opposite of {2} and {3}.", path, number, a, b)
    return list(known.values())
