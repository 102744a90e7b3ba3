"""Comparing any two files, in the library or not, and saying why they do or do not match."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import contents
from provena_desktop.catalog.contents import load_fingerprinted
from provena_desktop.files.identity import is_unchanged, sha256_of, stamp_from
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers, count_cores
from provena_desktop.kinds import medium_of, steps
from provena_desktop.kinds.sound import SOUND
from provena_desktop.library.library import Library, real_path
from provena_desktop.library.review.by_sound import explain_by_sound, sound_of
from provena_desktop.library.review.head_start import HeadStart
from provena_desktop.library.scan.repairing import with_repair
from provena_desktop.library.scan.settling import settled_for_now
from provena_desktop.model.content import Content, Fingerprinted
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.evidence import Explanation
from provena_desktop.model.files import File, Stamp
from provena_desktop.model.inventory import Inventory, pair_of
from provena_desktop.model.match import Kind
from provena_desktop.model.messages import text_of
from provena_desktop.model.near_misses import is_near_miss
from provena_desktop.model.rules.keeper_rules import KeeperRule


class Examined(NamedTuple):
    """A file, in the library or not, with its content and fingerprint."""

    file: File
    """With an ID below 0 if it is not in the library."""
    content: Content
    stored: Fingerprinted | None
    """None if it cannot be decoded."""

    @property
    def path(self) -> Path | None:
        """Where it can be read now, if anywhere."""
        return self.file.path if self.file.is_at_hand else None


class Explained(NamedTuple):
    """How two files compare, with the evidence."""

    a: Examined
    b: Examined
    explanation: Explanation | None
    """None for identical files."""
    is_dismissed: bool = False
    coverages: tuple[float, float] = (0.0, 0.0)
    """The share of `a` that is in `b`, and of `b` that is in `a`."""
    verdict: tuple[File, KeeperRule] | None = None
    """For copies: the one to keep, and the rule that says so."""


def examine(
    library: Library, workers: Workers, name: Path | str, stand_in: int = -1, head_start: HeadStart | None = None
) -> Examined:
    """A file's fingerprint: the library's if it is unchanged; else it is read, and given the ID `stand_in`."""
    file = library.find_file(name)
    is_current = file and (not file.is_at_hand or is_unchanged(file.path, file.stamp))
    if file and is_current and (known := _known(library, file)):
        return known
    path, settings = real_path(name), library.settings()
    begun = head_start if head_start and head_start.serves(path, settings) else None
    try:
        # A second worker would take longer to start than most clips take to hash.
        sha256 = sha256_of(path) if begun else workers.call(partial(sha256_of, path))
    except Unreadable as error:
        raise Refusal("{0} cannot be read: {1}.", path, error) from error
    status = path.stat()
    with library.database.read() as transaction:
        content = contents.find(transaction, sha256) or stand_in
    file = File(stand_in, str(path), content, Stamp(*stamp_from(status)[:2], ""))
    if known := _known(library, file):
        return known
    try:
        work = partial(steps.fingerprint_file, path, settings, count_cores())
        facts, packed, _ = begun.reading() if begun else workers.call(work)
    except Unreadable as error:
        return Examined(file, Content(content, sha256, problem=text_of(error)), None)
    return Examined(file, Content(content, sha256, facts, method=packed.method), Fingerprinted(content, facts, packed))


def _known(library: Library, file: File) -> Examined | None:
    with library.database.read() as transaction:
        for content in contents.load(transaction, [file.content or 0]).values():
            if (stored := load_fingerprinted(transaction, [content.id]).get(content.id)) or content.problem:
                return Examined(file, content, stored)
    return None


def require_fingerprint(examined: Examined) -> Fingerprinted:
    """An examined file's fingerprint. Raises `Refusal` if it could not be decoded."""
    if examined.stored is None:
        raise Refusal("{0} cannot be read: {1}.", examined.file.name, examined.content.problem)
    return examined.stored


def explain_files(library: Library, job: Job, a_name: Path | str, b_name: Path | str) -> Explained:
    return with_repair(library, job, partial(_explain_files, library, job, a_name, b_name))


def _explain_files(library: Library, job: Job, a_name: Path | str, b_name: Path | str) -> Explained:
    with Workers(1, job) as workers:
        a, b = examine(library, workers, a_name), examine(library, workers, b_name, -2)
    is_dismissed = pair_of(a.content.id, b.content.id) in library.dismissals()
    if a.content.id == b.content.id or (a.content.sha256 and a.content.sha256 == b.content.sha256):
        return Explained(a, b, None, is_dismissed, (1.0, 1.0))
    explanation = _explanation(library, job, a, b)
    if not explanation.matches:
        return Explained(a, b, explanation, is_dismissed)
    if any(map(is_near_miss, explanation.matches)):
        with Workers(1, job) as workers:
            sides = require_fingerprint(a), require_fingerprint(b)
            settled = settled_for_now(library, workers, sides, (a.path, b.path), list(explanation.matches))
        explanation = explanation.with_matches(settled)
    inventory = Inventory([a.content, b.content], [a.file, b.file], explanation.matches)
    copies = [match for match in explanation.matches if match.kind is Kind.COPY]
    verdict = library.ranking(inventory).verdict(a.file, b.file, copies) if copies else None
    return Explained(a, b, explanation, is_dismissed, inventory.coverages(explanation.matches), verdict)


def _explanation(library: Library, job: Job, a: Examined, b: Examined) -> Explanation:
    one, other, thresholds = require_fingerprint(a), require_fingerprint(b), library.settings().thresholds
    medium, explanation = medium_of(one.packed), None
    if medium is medium_of(other.packed):
        explanation = replace(medium.explain(one, other, thresholds), is_timeless=medium.is_timeless)
        if explanation.matches or medium is SOUND:
            return explanation
    elif one.facts.is_timeless or other.facts.is_timeless:
        raise Refusal(
            "{0} and {1} are of two media, which never match. A look-up finds the video that a photo is a frame of.",
            a.file.name,
            b.file.name,
        )
    # As in a scan, two videos are heard only where their folders ask for it.
    heard = [sound_of(library, job, each.file, require_fingerprint(each), not explanation) for each in (a, b)]
    by_sound = explain_by_sound(heard[0], heard[1], thresholds) if heard[0] and heard[1] else None
    if by_sound and (by_sound.matches or not explanation):
        return by_sound
    if not explanation:
        raise Refusal("{0} has no sound to compare with a recording.", (b if heard[0] else a).file.name)
    return explanation
