"""Fingerprinting a dataset straight to a fingerprint folder, with no library."""

import os
import secrets
import zlib
from collections import deque
from functools import partial
from pathlib import Path
from typing import NamedTuple

from provena_desktop.exchange.datasets import Clip, list_clips, opened
from provena_desktop.exchange.fingerprint_folder import FolderWriter
from provena_desktop.exchange.places import Place
from provena_desktop.exchange.shards import Entry
from provena_desktop.files.walk import is_media_path
from provena_desktop.jobs.cluster import start_pool
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, beat
from provena_desktop.kinds import medium_for
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import VIDEO_ALONE
from provena_desktop.model.settings import Settings

# Bytes of a clip that earn its worker one more time limit, since a zip member is fetched with no sign of progress.
# Lower values wait longer for a slow source, and for a hang.
_SILENT_BYTES = 20_000_000


class Part(NamedTuple):
    """One of several shares of a dataset. Which clips fall to it does not depend on where the dataset is mounted."""

    number: int = 0
    of: int = 1

    def holds(self, name_below_source: str) -> bool:
        return zlib.crc32(os.fsencode(name_below_source)) % self.of == self.number % self.of


class DatasetOutcome(NamedTuple):
    """How many clips of a dataset were fingerprinted, how many were done already, and which failed."""

    written: int
    already_there: int
    problems: dict[str, str]
    """The cause of each failure, by the clip's name. The next run tries these again."""


def fingerprint_dataset(
    job: Job, source: Place, send: Place, private: Place, part: Part, workers: int = 0, scheduler: str | None = None
) -> DatasetOutcome:
    with FolderWriter(send, private, part.number) as folder:
        if folder.ids - folder.names.keys():
            raise Refusal(
                "{0} holds videos that {1} does not name. Give its own private folder, to resume.", send, private
            )
        job.report(Stage.LISTING)
        clips, problems = list_clips(source, is_media_path, job.check)
        if not clips and not problems:
            raise Refusal("{0} holds no video.", source)
        top = str(source).replace(os.sep, "/").rstrip("/")  # so that machines of any system share the work out alike
        clips = [clip for clip in clips if part.holds(clip.name.replace(os.sep, "/").removeprefix(top))]
        id_of = {name: id_ for id_, name in folder.names.items()}
        waiting = deque(clip for clip in clips if id_of.get(clip.name) not in folder.ids)
        total, ids_before, problems_before = len(waiting), len(folder.ids), len(problems)

        def task_for(clip: Clip) -> Task:
            id_ = id_of.get(clip.name) or f"v{secrets.token_hex(10)}"
            return Task(
                partial(fingerprint_clip, clip, id_),
                partial(folder.add, name=clip.name),
                lambda problem: problems.update({clip.name: str(problem)}),
                slowness=1 + clip.size / _SILENT_BYTES,
            )

        with start_pool(workers, job, scheduler) as pool:
            while waiting or pool.is_busy:
                while waiting and pool.has_room:
                    pool.submit(task_for(waiting.popleft()))
                job.report(Stage.READING, len(folder.ids) - ids_before + len(problems) - problems_before, total)
                pool.collect()
                folder.checkpoint()
    return DatasetOutcome(len(folder.ids) - ids_before, len(clips) - total, problems)


def fingerprint_clip(clip: Clip, id_: str) -> Entry:
    """A clip's entry for a fingerprint folder, with its hashes and no features. Runs in a worker."""
    with opened(clip) as source:
        facts, packed, _ = medium_for(Path(clip.name), VIDEO_ALONE).fingerprint(source, Settings(), 1, beat)
    return Entry(id_, facts.seconds, packed._replace(features=None))
