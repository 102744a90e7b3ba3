"""Finding the footage in a folder that no project or export uses."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from provena_desktop.jobs.job import Job
from provena_desktop.kinds import medium_known
from provena_desktop.library.library import Library
from provena_desktop.library.projects.using import current_uses
from provena_desktop.library.review.marking import known_folder
from provena_desktop.model.files import VIDEO_ALONE, File, Status
from provena_desktop.model.groups.timeline import is_same_cut
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Change, Kind, Match
from provena_desktop.model.places.projects import Project


class Unused(NamedTuple):
    """The videos that nothing is known to use. That is no proof that they may go."""

    files: list[File]
    unread: list[File]
    """Videos that no project uses, and that have not been compared with the exports."""
    unread_projects: Sequence[Project]


def unused_footage(library: Library, job: Job, folder: Path) -> Unused:
    """A video is used if a project uses it or an identical file, or if another video shares a part of it.

    Nothing tells a trimmed clip from an export, so any such video counts as one. A mere copy does not.
    """
    top, uses = known_folder(folder, library.folders()), current_uses(library, job)
    every, inventory = library.files(), library.inventory()
    users = [file for file in every if uses.of(file.name, *file.other_names)]
    used_files, used_contents = {file.id for file in users}, {file.content for file in users} - {None}
    own = [file for file in every if file.path.is_relative_to(top) and file.id not in used_files]
    contents = library.contents({file.content for file in own if file.content})
    found = Unused([], [], uses.unreadable)
    for file in sorted(own, key=lambda file: file.name):
        content = contents.get(file.content or 0)
        medium = medium_known(content.method if content else 0, file.name)
        if file.content in used_contents or medium.name not in VIDEO_ALONE:
            continue
        if file.status in (Status.PENDING, Status.FAILED) or not (content and content.facts.seconds):
            found.unread.append(file)
        elif all(_is_no_use(inventory, each) for each in inventory.partners(content.id, Kind.COPY).values()):
            found.files.append(file)
    return found


def _is_no_use(inventory: Inventory, matches: Sequence[Match]) -> bool:
    """Whether side `b` is a mere copy. A video that has this one as a part of its picture uses it."""
    is_part = any(match.is_inset and Change.INSET not in match.a.edits for match in matches)
    return not is_part and is_same_cut(inventory.coverages(matches))
