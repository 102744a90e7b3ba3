"""Tracing an export back to the library's footage that it was cut from."""

import os
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from provena_desktop.exchange.timelines import WRITERS
from provena_desktop.files.identity import is_unchanged
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.kinds import steps
from provena_desktop.kinds.sound import is_sound
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.library.review.lookup import Finder
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.groups.timeline import Source, Timeline, choose_leads
from provena_desktop.model.match import Kind
from provena_desktop.model.parts import TIMECODE


def trace_timeline(library: Library, job: Job, clip: Path | str, finder: Finder | None = None) -> Timeline:
    """Decodes the clip, which need not be in the library, beside its sources. Raises `Refusal` if none is known."""
    inventory, group = (finder or Finder(library)).look_up(job, clip, is_tracing=True)
    export, facts, method = group.anchor.file, group.anchor.content.facts, group.anchor.content.method
    if facts.is_timeless or is_sound(method):
        raise Refusal("{0} is not a video, so it has no timeline.", clip)
    copies = [lane for lane in group.lanes[1:] if lane.kind is not Kind.EXACT]
    lanes = [lane for lane in copies if lane.file.is_at_hand and is_unchanged(lane.file.path, lane.file.stamp)]
    if copies and not lanes:
        raise Refusal("{0} is missing or has changed", copies[0].file.name)
    rank = Gatherer(library, inventory).ranking.rank
    ranked = sorted((lane.file for lane in lanes), key=rank)
    places = {file.id: place for place, file in enumerate(ranked)}
    leads = choose_leads(lanes, places, library.inventory(), group.anchor.content.id)
    job.report(Stage.COMPARING, name=export.name)
    with Workers(1, job) as workers:
        cuts = workers.call(partial(steps.find_cuts, export.path, facts, leads, method)) if leads else []
        timed = cache(partial(_with_timecode, workers, method))
        cuts = [cut._replace(source=timed(cut.source)) for cut in cuts]
    if not cuts:
        raise Refusal("No footage that {0} was cut from is in the library.", clip)
    return Timeline(export.path.stem, facts, cuts)


def check_target(out: Path, overwrite: bool = False) -> None:
    """Refuses a name that `save_timeline` would, before any time is spent."""
    if out.suffix.lower() not in WRITERS:
        raise Refusal("{0} must end in one of {1}.", out, ", ".join(WRITERS))
    if os.path.lexists(out) and not overwrite:
        raise Refusal("{0} exists already, and was left as it is.", out)


def save_timeline(timeline: Timeline, out: Path, overwrite: bool = False) -> None:
    """In the format that its name says."""
    check_target(out, overwrite)
    text = WRITERS[out.suffix.lower()](timeline)
    try:
        with out.open("w" if overwrite else "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise Refusal("{0} cannot be written: {1}.", out, error.strerror) from error


def _with_timecode(workers: Workers, method: int, source: Source) -> Source:
    with suppress(Unreadable):
        for part in workers.call(partial(steps.list_parts, source.path, False, method)).parts:
            if part.name == TIMECODE:
                return source._replace(timecode=part.value)
    return source
