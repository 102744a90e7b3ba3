"""Comparing any two files, in the library or not, and saying why they do or do not match."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import videos
from provena_desktop.files.identity import is_unchanged, stamp_from
from provena_desktop.library import chores
from provena_desktop.library.comparing import Stored, as_subject
from provena_desktop.library.job import Job
from provena_desktop.library.library import Library, real_path
from provena_desktop.library.pairing import load_stored
from provena_desktop.library.repairing import with_repair
from provena_desktop.library.workers import Workers, count_cores
from provena_desktop.matching.explain import explain
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.evidence import Explanation
from provena_desktop.model.inventory import Inventory, pair_of
from provena_desktop.model.keeper import KeeperRule
from provena_desktop.model.match import Kind
from provena_desktop.model.video import File, Stamp, Video


class Content(NamedTuple):
    file: File
    """With an ID below 0 if it is not in the library."""
    video: Video
    stored: Stored | None
    """None if it cannot be decoded."""


class Explained(NamedTuple):
    a: Content
    b: Content
    explanation: Explanation | None
    """None for identical files."""
    is_dismissed: bool = False
    coverages: tuple[float, float] = (0.0, 0.0)
    """The share of `a` that is in `b`, and of `b` that is in `a`."""
    verdict: tuple[File, KeeperRule] | None = None
    """For copies: the one to keep, and the rule that says so."""


def content_of(library: Library, workers: Workers, name: Path | str, stand_in: int = -1) -> Content:
    """From the library if it is there and unchanged; else the file is read, and given the ID `stand_in`."""
    file = library.find_file(name)
    is_current = file and (not file.is_at_hand or is_unchanged(file.path, file.stamp))
    if file and is_current and (known := _known_content(library, file)):
        return known
    path = real_path(name)
    try:
        sha256 = workers.call(partial(chores.hash_file, path))
    except Unreadable as error:
        raise Refusal(f"{path} cannot be read: {error}.") from error
    status = path.stat()
    with library.database.read() as transaction:
        video = videos.find(transaction, sha256) or stand_in
    file = File(stand_in, str(path), video, Stamp(*stamp_from(status)[:2], ""))
    if known := _known_content(library, file):
        return known
    try:
        facts, packed, _ = workers.call(partial(chores.decode_file, path, library.settings(), count_cores()))
    except Unreadable as error:
        return Content(file, Video(video, sha256, problem=str(error)), None)
    return Content(file, Video(video, sha256, facts), Stored(video, facts, packed))


def _known_content(library: Library, file: File) -> Content | None:
    with library.database.read() as transaction:
        for video in videos.load(transaction, [file.video or 0]).values():
            if (stored := load_stored(transaction, [video.id]).get(video.id)) or video.problem:
                return Content(file, video, stored)
    return None


def decoded(content: Content) -> Stored:
    if content.stored is None:
        raise Refusal(f"{content.file.name} cannot be read: {content.video.problem}.")
    return content.stored


def explain_files(library: Library, job: Job, a_name: Path | str, b_name: Path | str) -> Explained:
    return with_repair(library, job, partial(_explain_files, library, job, a_name, b_name))


def _explain_files(library: Library, job: Job, a_name: Path | str, b_name: Path | str) -> Explained:
    with Workers(1, job) as workers:
        a, b = content_of(library, workers, a_name), content_of(library, workers, b_name, -2)
    is_dismissed = pair_of(a.video.id, b.video.id) in library.dismissals()
    if a.video.id == b.video.id or (a.video.sha256 and a.video.sha256 == b.video.sha256):
        return Explained(a, b, None, is_dismissed, (1.0, 1.0))
    explanation = explain(as_subject(decoded(a)), as_subject(decoded(b)), library.settings().thresholds)
    if not explanation.matches:
        return Explained(a, b, explanation, is_dismissed)
    inventory = Inventory([a.video, b.video], [a.file, b.file], explanation.matches)
    copies = [match for match in explanation.matches if match.kind is Kind.COPY]
    verdict = library.keeper(inventory).verdict(a.file, b.file, copies) if copies else None
    return Explained(a, b, explanation, is_dismissed, inventory.coverages(explanation.matches), verdict)
