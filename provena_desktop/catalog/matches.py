"""Matches, and what has been said or found about pairs of contents."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Row, select, true

from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.schema import differences, dismissals, matches, proofs
from provena_desktop.model.framing import Framing, Rect, Turn, Warp
from provena_desktop.model.inventory import ContentPair
from provena_desktop.model.match import SOUND_RULES, Change, Difference, Kind, Match, Rule, Side, in_order
from provena_desktop.model.near_misses import IN_DOUBT, IN_DOUBT_IF_STILL, LEAST_MOTION, REFUTED
from provena_desktop.model.spans import Span

IS_OF_SOUND = matches.c.rule.in_(sorted(SOUND_RULES))
_UNFRAMED = Framing()
_STORED = matches.c.keys()[1:]
_INSERT = f"INSERT INTO matches ({', '.join(_STORED)}) VALUES ({', '.join('?' * len(_STORED))})"


def add(transaction: Transaction, found: Iterable[Match]) -> None:
    if rows := [_row(match) for match in found]:
        transaction.exec_driver_sql(_INSERT, rows)


def _row(match: Match) -> tuple[Any, ...]:
    """The columns after the ID, in the table's order."""
    a, b, (a_area, b_area, turn, warp) = match.a, match.b, match.framing
    framing = None
    if match.framing != _UNFRAMED:
        edges = (round(float(edge), 4) for edge in a_area + b_area)
        framing = json.dumps([*edges, int(turn), *(round(float(term), 7) for term in warp or ())])
    measures = *map(float, (*a.span, *b.span, match.distance, match.detail)), match.votes, match.samples
    changes = *map(_words, (match.changes, a.edits, b.edits)), bool(a.own_sound), bool(b.own_sound)
    motion = None if match.motion is None else float(match.motion)
    return a.content, b.content, str(match.rule), *measures, *changes, motion, framing


@cache
def _words(changes: frozenset[Change]) -> str:
    return ";".join(in_order(changes))


@cache
def _changes(words: str) -> frozenset[Change]:
    return frozenset(Change(word) for word in words.split(";") if word)


def _match(row: Row[*tuple[Any, ...]]) -> Match:
    _, a, b, rule, a_start, a_end, b_start, b_end, distance, detail, votes, samples, *more = row
    changes, a_edits, b_edits, a_own_sound, b_own_sound, motion, edges = more
    return Match(
        Side(a, Span(a_start, a_end), _changes(a_edits), a_own_sound),
        Side(b, Span(b_start, b_end), _changes(b_edits), b_own_sound),
        Rule(rule),
        votes,
        samples,
        distance,
        motion,
        _changes(changes),
        _framing(edges) if edges else _UNFRAMED,
        detail,
    )


def _framing(stored: list[Any]) -> Framing:
    return Framing(Rect(*stored[:4]), Rect(*stored[4:8]), Turn(stored[8]), Warp(*stored[9:]) if stored[9:] else None)


def _load(transaction: Transaction, wanted: ColumnElement[bool]) -> dict[int, Match]:
    return {row[0]: _match(row) for row in transaction.execute(select(matches).where(wanted))}


def load_all(transaction: Transaction) -> list[Match]:
    return list(_load(transaction, true()).values())


def load_of(transaction: Transaction, contents: Iterable[int]) -> list[Match]:
    """The matches of these contents, but for those of kind `sound`."""
    chosen = listed(contents)
    return list(_load(transaction, (matches.c.a.in_(chosen) | matches.c.b.in_(chosen)) & ~IS_OF_SOUND).values())


def load_among(transaction: Transaction, contents: Iterable[int], with_sound: bool = False) -> dict[int, Match]:
    """The matches that have both sides among these contents, by match ID."""
    chosen = listed(contents)
    # The sum keeps SQLite from probing its index with every pair of the contents.
    is_among = matches.c.a.in_(chosen) & (matches.c.b + 0).in_(chosen)
    return _load(transaction, is_among if with_sound else is_among & ~IS_OF_SOUND)


def load_near_misses(transaction: Transaction) -> list[Match]:
    """The matches that are in doubt, or that decoding has refuted."""
    rule, motion = matches.c["rule", "motion"]
    is_close = (rule == Rule.MOTION_DIFFERS) & (motion >= LEAST_MOTION)
    wanted = rule.in_(sorted(IN_DOUBT | REFUTED)) | is_close | rule.in_(sorted(IN_DOUBT_IF_STILL)) & motion.is_(None)
    return list(_load(transaction, wanted).values())


def replace_between(transaction: Transaction, pair: ContentPair, found: Iterable[Match]) -> None:
    """Replaces what two contents' pictures share, and forgets the evidence that rested on it."""
    old = load_among(transaction, pair)
    remove(transaction, (number for number, match in old.items() if match.kind is not Kind.SOUND))
    add(transaction, found)
    for table in differences, proofs:
        transaction.execute(table.delete().where(table.c.dropped.in_(pair), table.c.kept.in_(pair)))


def remove(transaction: Transaction, ids: Iterable[int]) -> None:
    transaction.execute(matches.delete().where(matches.c.id.in_(listed(ids))))


def store_edits(transaction: Transaction, match: Match) -> None:
    """Stores which side each change was made to, for two contents that have this one match."""
    for own, other in (match.a, match.b), (match.b, match.a):
        edits = {"a_edits": _words(own.edits), "b_edits": _words(other.edits)}
        transaction.execute(matches.update().filter_by(a=own.content, b=other.content).values(edits))


def load_dismissals(transaction: Transaction) -> list[ContentPair]:
    return [(a, b) for a, b in transaction.execute(select(dismissals))]


def set_dismissed(transaction: Transaction, pairs: Iterable[ContentPair], is_dismissed: bool) -> None:
    for a, b in pairs:
        transaction.execute(dismissals.delete().filter_by(a=a, b=b))
        if is_dismissed:
            transaction.execute(dismissals.insert().values(a=a, b=b))


def load_differences(transaction: Transaction) -> dict[ContentPair, list[Difference]]:
    return {(dropped, kept): as_differences(found) for dropped, kept, found in transaction.execute(select(differences))}


def store_differences(transaction: Transaction, dropped: int, kept: int, found: Sequence[Difference]) -> None:
    row = {"dropped": dropped, "kept": kept, "found": as_numbers(found)}
    transaction.execute(differences.insert().prefix_with("OR REPLACE"), row)


def as_numbers(found: Sequence[Difference]) -> list[list[list[float]]]:
    return [[list(map(float, part)) for part in difference] for difference in found]


def as_differences(numbers: list[list[list[float]]]) -> list[Difference]:
    return [Difference(Span(*span), Rect(*area)) for span, area in numbers]
