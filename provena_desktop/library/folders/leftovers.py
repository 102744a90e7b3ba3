"""Copying across the files that only one of two compared folders holds."""

import os
from functools import cache
from pathlib import Path

from provena_desktop.files.trees.copying import clear_unfinished, copy_file, make_folder
from provena_desktop.files.trees.entries import entry_at
from provena_desktop.files.trees.lasting import NEVER_LASTING, own_places
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.folders.own_files import OwnFiles
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.comparison import Comparison, Copied, Side
from provena_desktop.system.status import is_link


def copy_leftovers(
    job: Job, comparison: Comparison, side: Side = Side.A, library: Library | None = None
) -> list[Copied]:
    """Copies each leftover of one side to the same place in the other folder. A name that is taken gets a number."""
    own, other = comparison.top(side), comparison.top(side.opposite)
    if other.is_relative_to(own):
        raise Refusal("{0} lies in {1}, so a copy there would go with it.", other, own)
    if real_path(other) != other or not other.is_dir():
        raise Refusal("{0} does not exist, or is not a folder.", other)
    if places := NEVER_LASTING.intersection(own_places(other, own)):
        raise Refusal("{0} is or lies in {1}, so a copy there would not count.", other, max(places).words)
    rows, mask, own_status = comparison.leftovers(side), OwnFiles(library).masked, entry_at(str(own))
    copied, done, total = list[Copied](), 0, 2 * sum(row.size for row in rows)  # each byte is written, and read back

    @cache
    def folder_for(source: Path) -> Path:
        folder = other if source == own else make_folder(folder_for(source.parent) / source.name)
        if entry_at(str(folder)).is_view_of(own_status):
            raise Unreadable("its place there lies in {0}", own)
        clear_unfinished(folder)
        return folder

    def count(length: int) -> None:
        nonlocal done
        done += length
        job.report(Stage.COPYING, len(copied), len(rows), min(done / (total or 1), 1.0), size=total // 2)

    for row in rows:
        count(0)
        try:
            if os.path.isdir(row.path) and not is_link(row.path):  # noqa: PTH112 (pathlib may raise)
                raise Unreadable(Message("a folder that cannot be read"))
            target = folder_for(row.path.parent) / row.path.name
            copied.append(Copied(row.path, copy_file(mask(entry_at(str(row.path))), target, count)))
        except OSError as error:
            copied.append(Copied(row.path, None, text_of(error.strerror)))
        except Unreadable as problem:
            copied.append(Copied(row.path, None, text_of(problem)))
    return copied
