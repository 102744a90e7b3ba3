"""Fingerprinting a dataset straight to a fingerprint folder, with no library."""

import os
import secrets
import zlib
from collections import deque
from functools import partial
from typing import NamedTuple

from provena_desktop.exchange.datasets import Clip, list_clips, opened
from provena_desktop.exchange.fingerprint_folder import FolderWriter
from provena_desktop.exchange.places import Place
from provena_desktop.exchange.shards import Entry
from provena_desktop.files.walk import is_video_path
from provena_desktop.fingerprint.fingerprint import SAMPLES_PER_SECOND
from provena_desktop.library.cluster import start_crew
from provena_desktop.library.job import Job, Stage
from provena_desktop.library.workers import Task, beat
from provena_desktop.model.errors import Refusal

_SILENT_BYTES = 20_000_000  # of a zip member that may be fetched, with no sign of progress, within the usual patience


class Part(NamedTuple):
    """A share of the work. Which clips fall to it does not depend on where the dataset is mounted."""

    number: int = 0
    of: int = 1

    def holds(self, name_below_source: str) -> bool:
        return zlib.crc32(os.fsencode(name_below_source)) % self.of == self.number % self.of


class Fingerprinted(NamedTuple):
    written: int
    already_there: int
    problems: dict[str, str]
    """By name. The next run tries these again."""


def fingerprint_dataset(
    job: Job, source: Place, send: Place, private: Place, part: Part, workers: int = 0, scheduler: str | None = None
) -> Fingerprinted:
    with FolderWriter(send, private, part.number) as folder:
        if folder.ids - folder.names.keys():
            raise Refusal(f"{send} holds videos that {private} does not name. Give its own private folder, to resume.")
        job.report(Stage.LISTING)
        clips, problems = list_clips(source, is_video_path, job.check)
        if not clips and not problems:
            raise Refusal(f"{source} holds no video.")
        clips = [clip for clip in clips if part.holds(clip.name.removeprefix(str(source).rstrip("/")))]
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

        with start_crew(workers, job, scheduler) as crew:
            while waiting or crew.is_busy:
                while waiting and crew.has_room:
                    crew.submit(task_for(waiting.popleft()))
                job.report(Stage.READING, len(folder.ids) - ids_before + len(problems) - problems_before, total)
                crew.collect()
                folder.checkpoint()
    return Fingerprinted(len(folder.ids) - ids_before, len(clips) - total, problems)


def fingerprint_clip(clip: Clip, id_: str) -> Entry:
    """Runs in a worker."""
    from provena_desktop.fingerprint.take import take_fingerprint

    with opened(clip) as source:
        facts, packed, _ = take_fingerprint(source, SAMPLES_PER_SECOND, beat)
    return Entry(id_, facts.seconds, packed._replace(looks=None))
