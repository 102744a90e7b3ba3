"""Finding related shots with a local image model, which is off until the user chooses one."""

import logging
from collections import deque
from enum import StrEnum
from functools import partial
from pathlib import Path

from provena_desktop.catalog import files, settings, shots
from provena_desktop.catalog.contents import load_fingerprinted
from provena_desktop.embedding import weights
from provena_desktop.embedding.neighbours import find_neighbours
from provena_desktop.embedding.scenes import embed_file
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers
from provena_desktop.library.library import Library, real_path
from provena_desktop.library.scan.repairing import with_repair
from provena_desktop.model.advice.related import Relations, Shot
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.inventory import pair_of
from provena_desktop.model.match import Kind

# Multiple of a worker's usual time limit, since a model loads with no sign of progress. Lower takes that for a hang.
_SLOWNESS = 5

_log = logging.getLogger(__name__)


class Readiness(StrEnum):
    """Whether the search for related shots is installed, and whether a model has been chosen for it."""

    NOT_INSTALLED = "not-installed"
    OFF = "off"
    ON = "on"


def readiness(library: Library) -> Readiness:
    if not weights.is_installed():
        return Readiness.NOT_INSTALLED
    return Readiness.ON if chosen_model(library) else Readiness.OFF


def chosen_model(library: Library) -> str | None:
    with library.database.read() as transaction:
        model: str | None = settings.get(transaction, "image_model")
    return model


def needs_download(model: str) -> bool:
    """Whether a model's weights are missing from this machine. Refuses if it could not run once they are fetched."""
    if is_missing := weights.find_weights(_named(model)) is None:
        weights.require_runnable(model)
    return is_missing


def _named(model: str) -> str:
    folder = real_path(model)
    return str(folder) if folder.is_dir() else model


def find_relations(library: Library, job: Job, model: str | None = None, may_download: bool = False) -> Relations:
    """Embeds the shots that are new to the model, and finds the related ones.

    `model` is a folder or a name on the hub. Without it, the one last used is taken, or else the default.
    """
    model = _named(model or chosen_model(library) or weights.default_model())
    if (found := weights.find_weights(model)) is None:
        weights.require_runnable(model)
        if not may_download:
            raise Refusal("The model {0} is not on this machine. To fetch it from Hugging Face, add --download.", model)
        job.report(Stage.DOWNLOADING, name=model)
        found = job.wait_for(partial(weights.download, model))
    with library.lock("embed", job):
        with_repair(library, job, partial(_embed, library, job, model, found))
    with library.database.write() as transaction:
        settings.put(transaction, "image_model", model)
    return _relate(library, job, model)


def shot_thumbnail(library: Library, shot: Shot) -> bytes | None:
    with library.database.read() as transaction:
        return shots.load_thumbnail(transaction, shot.content, shot.time)


def _best_files(library: Library, contents: set[int]) -> dict[int, File]:
    followed = library.folders()
    with library.database.read() as transaction:
        found = files.load_of_contents(transaction, followed, contents)
    worst_first = sorted(found, key=lambda file: (not file.is_at_hand, len(file.name), file.name), reverse=True)
    return {file.content or 0: file for file in worst_first}


def _embed(library: Library, job: Job, model: str, found: Path) -> None:
    with library.database.read() as transaction:
        new = set(shots.unembedded(transaction, model))
    waiting = deque((content, file) for content, file in _best_files(library, new).items() if file.is_at_hand)
    total = len(waiting)

    def store(content: int, file: File, embedded: list[tuple[float, bytes, bytes]]) -> None:
        if is_unchanged(file.path, file.stamp):
            with library.database.write() as transaction:
                shots.store(transaction, content, model, embedded)

    def pass_over(file: File, problem: Refusal) -> None:
        if not isinstance(problem, Unreadable):
            raise problem  # the model's fault, which every file would meet
        _log.warning("%r cannot be embedded: %s", file.name, problem)

    with Workers(library.settings().workers, job) as workers:
        while waiting or workers.is_busy:
            while waiting and workers.has_room:
                content, file = waiting.popleft()
                with library.database.read() as transaction:
                    for known in load_fingerprinted(transaction, [content]).values():
                        work = partial(embed_file, file.path, known, found)
                        workers.submit(
                            Task(work, partial(store, content, file), partial(pass_over, file), 0, _SLOWNESS)
                        )
            job.report(Stage.EMBEDDING, total - len(waiting), total)
            workers.collect()


def _relate(library: Library, job: Job, model: str) -> Relations:
    with library.database.read() as transaction:
        stored = shots.load(transaction, model)
    file_of, inventory = _best_files(library, {content for content, _, _ in stored}), library.inventory()
    stored = [row for row in stored if row[0] in file_of]
    copies = {
        pair_of(content, other) for content in inventory.contents for other in inventory.partners(content, Kind.COPY)
    }

    def are_copies(one: int, other: int) -> bool:
        return one == other or pair_of(one, other) in copies

    found = find_neighbours([vector for _, _, vector in stored], lambda share: job.report(Stage.INDEXING, share=share))
    every = [Shot(file_of[content], content, time) for content, time, _ in stored]
    return Relations(every, found, are_copies)
