"""The parts of each content, and the proof on each pair that a drop was weighed for."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from sqlalchemy import bindparam, select

from provena_desktop.catalog import settings
from provena_desktop.catalog.database import Transaction, listed
from provena_desktop.catalog.matches import as_differences, as_numbers, store_differences
from provena_desktop.catalog.schema import contents, differences, files, parts, proofs
from provena_desktop.model.inventory import ContentPair
from provena_desktop.model.messages import from_stored, to_stored
from provena_desktop.model.parts import PARTS_VERSION, Parts, parts_from_json, parts_to_json
from provena_desktop.model.proof import PROOF_VERSION, Later, Proof, SameStreams, SoundFinding, SoundLoss
from provena_desktop.model.rules.missing_parts import missing_parts
from provena_desktop.model.spans import Span


def without_parts(transaction: Transaction) -> dict[int, int]:
    """The decoded contents whose parts are not listed, or were listed by an older release, with their methods."""
    is_decoded = (contents.c.sha256 > "") & contents.c.seconds.is_not(None) & contents.c.orphaned_at.is_(None)
    is_unlisted = contents.c.parts_version.is_distinct_from(PARTS_VERSION)
    return dict(transaction.execute(select(*contents.c["id", "method"]).where(is_decoded, is_unlisted)).all())


def load_parts(transaction: Transaction, content: int) -> Parts | None:
    query = select(parts.c.listed).join(contents).filter_by(id=content, parts_version=PARTS_VERSION)
    return parts_from_json(stored) if (stored := transaction.scalar(query)) else None


def load_parts_at(transaction: Transaction, paths: Iterable[Path]) -> dict[Path, Parts]:
    """Of those of a few files that the library has listed."""
    query = select(files.c.path, parts.c.listed).join_from(files, parts, files.c.content == parts.c.content)
    query = query.where(files.c.path.in_(list(map(os.fsencode, paths))), files.c.folder.is_not(None))
    return {Path(os.fsdecode(path)): parts_from_json(stored) for path, stored in transaction.execute(query)}


def store_parts(transaction: Transaction, found: Mapping[int, Parts]) -> None:
    """By content ID. One that has been forgotten meanwhile is passed over."""
    if not (ids := list(transaction.scalars(select(contents.c.id).where(contents.c.id.in_(listed(found)))))):
        return
    summaries = [
        {"content": each, "taken": found[each].taken, "extras": len(missing_parts(found[each], ()))} for each in ids
    ]
    summed = contents.update().where(contents.c.id == bindparam("content")).values(parts_version=PARTS_VERSION)
    transaction.execute(summed, summaries)
    rows = [{"content": each, "listed": parts_to_json(found[each])} for each in ids]
    transaction.execute(parts.insert().prefix_with("OR REPLACE"), rows)


def load_proof(transaction: Transaction, pair: ContentPair) -> Proof | None:
    found = transaction.scalar(select(proofs.c.found).filter_by(dropped=pair[0], kept=pair[1]))
    if found is None:
        return None
    same, later, losses, later_sound, *compared = found
    sound = SoundFinding(tuple(SoundLoss(from_stored(why), Span(*span)) for why, span in losses), Later(later_sound))
    return Proof(SameStreams(*same), Later(later), sound, tuple(as_differences(*compared)) if compared else None)


def store_proof(transaction: Transaction, pair: ContentPair, proof: Proof) -> None:
    losses = [[to_stored(why), list(map(float, span))] for why, span in proof.sound.losses]
    found: list[object] = [list(map(bool, proof.same)), proof.later, losses, proof.sound.later]
    if proof.differences is not None:
        found.append(as_numbers(proof.differences))
    transaction.execute(
        proofs.insert().prefix_with("OR REPLACE"), {"dropped": pair[0], "kept": pair[1], "found": found}
    )
    if proof.differences:  # for a review, which loads no proofs
        store_differences(transaction, *pair, proof.differences)


def are_proofs_current(transaction: Transaction) -> bool:
    return bool(settings.get(transaction, "proven_with", 1) == PROOF_VERSION)


def forget_proofs(transaction: Transaction) -> None:
    """Forgets all that an older way of proving found."""
    for table in proofs, differences:
        transaction.execute(table.delete())
    settings.put(transaction, "proven_with", PROOF_VERSION)
