"""Batches and their moves."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sqlalchemy import Row, select

from provena_desktop.catalog.database import Transaction
from provena_desktop.catalog.schema import batches, moves
from provena_desktop.model.files import File
from provena_desktop.model.framing import Rect
from provena_desktop.model.history import Batch, Move, MoveState
from provena_desktop.model.messages import from_stored, to_stored
from provena_desktop.model.places.entries import Attributes, Form
from provena_desktop.model.places.links import Link
from provena_desktop.model.rules.loss_kinds import loss_kind
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.rules.plan import Drop
from provena_desktop.model.spans import Span


def begin(transaction: Transaction, time: float, quarantine: Path | None, drops: Iterable[Drop]) -> Batch:
    insert = batches.insert().values(time=time, quarantine=quarantine and bytes(quarantine))
    batch = transaction.execute(insert).lastrowid
    rows = [
        {"batch": batch, "source": bytes(drop.file.path), "content": drop.file.content, "size": drop.file.stamp.size}
        | {"state": MoveState.PLANNED, "in_trash": False, "confirmed": list(map(_stored_loss, drop.losses)), "note": ""}
        | {"by_hand": drop.by_hand, "kept": _joined(keeper.path for keeper, _ in drop.kept)}
        | {"sha256": drop.sha256, "link": drop.link, "folder": drop.folder and bytes(drop.folder)}
        | {"together": drop.together and bytes(drop.together), "whole": drop.whole and bytes(drop.whole)}
        for drop in drops
    ]
    if rows:
        transaction.execute(moves.insert(), rows)
    return load(transaction, batch)[0]


def add(transaction: Transaction, move: Move) -> Move:
    """A new move of litter, a folder or a symlink, with its ID."""
    row = {"batch": move.batch, "source": bytes(move.source), "size": move.size, "form": move.form}
    row |= {"state": move.state, "in_trash": False, "confirmed": [], "note": "", "attributes": move.attributes}
    row |= {"folder": move.folder and bytes(move.folder)}
    return move._replace(id=transaction.execute(moves.insert(), row).lastrowid)


def links(transaction: Transaction) -> list[Move]:
    """The moves that have left a link, and have not been undone."""
    may_stand = moves.c.state.in_([MoveState.MOVING, MoveState.MOVED, MoveState.RESTORING])
    return list(map(_move, transaction.execute(select(moves).where(moves.c.link.is_not(None), may_stand))))


def add_companion(transaction: Transaction, clip: Move, source: Path, size: int) -> Move:
    """A new move in the batch of `clip`, for a companion that follows it."""
    row = {"batch": clip.batch, "source": bytes(source), "size": size, "companion_of": clip.id}
    row |= {"state": MoveState.PLANNED, "in_trash": False, "confirmed": [], "note": ""}
    return Move(
        transaction.execute(moves.insert(), row).lastrowid, clip.batch, source, None, size, companion_of=clip.id
    )


def add_rename(transaction: Transaction, dropped: Move, keeper: File, target: Path) -> None:
    """Plans that a keeper takes the name of a dropped file."""
    row = {"batch": dropped.batch, "source": bytes(keeper.path), "content": keeper.content, "size": keeper.stamp.size}
    row |= {"state": MoveState.PLANNED, "in_trash": False, "confirmed": [], "note": ""}
    transaction.execute(moves.insert(), row | {"target": bytes(target), "takes_name_of": dropped.id})


def plan_companions(
    transaction: Transaction, rename: Move, targets: Mapping[Path, Path], sizes: Mapping[Path, int]
) -> list[Move]:
    """The moves of the companions of a keeper that has not moved yet, in place of any that were planned before."""
    transaction.execute(moves.delete().where(moves.c.companion_of == rename.id, moves.c.state == MoveState.PLANNED))
    planned = []
    for source, target in targets.items():
        move = add_companion(transaction, rename, source, sizes[source])
        row = {"target": bytes(target), "takes_name_of": rename.takes_name_of}
        transaction.execute(moves.update().where(moves.c.id == move.id).values(row))
        planned.append(move._replace(target=target, takes_name_of=rename.takes_name_of))
    return planned


def has_given_name(transaction: Transaction, move: Move) -> bool:
    """Whether a keeper or its companion has since taken the path that this move left, and may still lie there."""
    is_there = moves.c.state.in_([MoveState.MOVING, MoveState.MOVED, MoveState.RESTORING])
    later = select(moves.c.id).where(moves.c.id > move.id, moves.c.takes_name_of.is_not(None), is_there)
    return transaction.scalar(later.where(moves.c.target == bytes(move.source)).limit(1)) is not None


def save(transaction: Transaction, move: Move) -> None:
    row = {"state": move.state, "target": move.target and bytes(move.target), "in_trash": move.in_trash}
    more = {"kept": _joined(move.kept), "link": move.link, "attributes": move.attributes, "note": to_stored(move.note)}
    transaction.execute(moves.update().where(moves.c.id == move.id).values(**row, **more))


def load(transaction: Transaction, only: int | None = None) -> list[Batch]:
    """Every batch, the newest first, or `only` the one with that ID."""
    batch_rows, move_rows = select(batches).order_by(batches.c.id.desc()), select(moves).order_by(moves.c.id)
    if only is not None:
        batch_rows, move_rows = batch_rows.filter_by(id=only), move_rows.filter_by(batch=only)
    moves_of: dict[int, list[Move]] = defaultdict(list)
    renames_of: dict[int, list[Move]] = defaultdict(list)
    structure_of: dict[int, list[Move]] = defaultdict(list)
    for row in transaction.execute(move_rows):
        if row.form in (Form.FOLDER, Form.SYMLINK):
            structure_of[row.batch].append(_move(row))
        else:
            (moves_of if row.takes_name_of is None else renames_of)[row.batch].append(_move(row))
    return [
        Batch(row.id, row.time, _path(row.quarantine), moves_of[row.id], renames_of[row.id], structure_of[row.id])
        for row in transaction.execute(batch_rows)
    ]


def interrupted(transaction: Transaction) -> list[int]:
    unfinished = moves.c.state.in_([MoveState.PLANNED, MoveState.MOVING, MoveState.RESTORING])
    return list(transaction.scalars(select(moves.c.batch).distinct().where(unfinished).order_by(moves.c.batch)))


def _path(stored: bytes | None) -> Path | None:
    return None if stored is None else Path(os.fsdecode(stored))


def _joined(paths: Iterable[Path]) -> bytes:
    return b"\0".join(map(bytes, paths))


def _stored_loss(loss: Loss) -> list[Any]:
    return [loss.what.name, loss.span, loss.area, to_stored(loss.part), loss.key]


def _loss(what: str, span: list[float], area: list[float], part: str = "", key: str = "") -> Loss:
    return Loss(loss_kind(what), Span(*span), Rect(*area), from_stored(part), key)


def _move(row: Row[Any]) -> Move:
    confirmed = [_loss(*stored) for stored in row.confirmed]
    where = MoveState(row.state), _path(row.target), row.in_trash
    return Move(
        row.id,
        row.batch,
        Path(os.fsdecode(row.source)),
        row.content,
        row.size,
        *where,
        confirmed,
        from_stored(row.note),
        row.by_hand,
        row.companion_of,
        [Path(os.fsdecode(path)) for path in row.kept.split(b"\0")] if row.kept else (),
        row.takes_name_of,
        Form(row.form),
        row.sha256 or "",
        row.link and Link(row.link),
        _path(row.folder),
        _path(row.together),
        _path(row.whole),
        row.attributes and Attributes(*row.attributes),
    )
