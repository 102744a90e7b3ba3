"""Keeping track of which files are used by projects: those in the followed folders, and those that the user names."""

import hashlib
import time
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import projects, settings
from provena_desktop.files.projects.census import Census
from provena_desktop.files.projects.formats import read_project, version_of
from provena_desktop.files.projects.locating import Locator
from provena_desktop.jobs.job import Job
from provena_desktop.library.library import Library, real_path
from provena_desktop.model.errors import Refusal
from provena_desktop.model.messages import Message
from provena_desktop.model.places.projects import Project, Reference, Uses
from provena_desktop.system.status import is_there

_MISSING = Message("it is missing, so what it used when it was last read still counts")
# Seconds within which a file may be saved again under the same times, on the coarsest file systems.
_TICK = 2.0
_SEEN = "projects_seen"


class _Look(NamedTuple):
    census: Census
    versions: dict[str, str]
    """Of each file that may be a project."""
    digest: str
    """Of both."""
    last_digest: str
    """Of what the stored projects follow from. Empty if they are to be read again."""


def known_uses(library: Library) -> Uses:
    """As they were at the last look. It leaves the disk alone."""
    with library.database.read() as transaction:
        return Uses(projects.load(transaction))


def current_uses(library: Library, job: Job, absent: Collection[Path] = ()) -> Uses:
    """Looks for projects, reads those that have changed, and follows all their references again.

    The files in `absent` count as lying where they did before they were dropped. What follows from that is not stored.
    """
    with library.lock("projects", job):
        return _follow_all(library, job, _look(library, job), absent)


def note_projects(library: Library, job: Job) -> None:
    """The same for a scan, on which no drop rests: it does nothing unless a project or the name of a file changed."""
    with library.lock("projects", job):
        look = _look(library, job)
        if look.digest != look.last_digest:
            _follow_all(library, job, look, ())


def name_project(library: Library, job: Job, given: Path) -> Project:
    """Has a project count wherever it lies, until it is forgotten."""
    path = _project_file(given)
    if not path.is_file():
        raise Refusal("{0} does not exist, or is not a file.", given)
    if (project := read_project(path)).is_namesake:
        raise Refusal("{0} is not a project in any format that can be read.", given)
    with library.lock("projects", job), library.database.write() as transaction:
        earlier = next((each for each in projects.load(transaction) if each.path == path), project)
        projects.store(transaction, [earlier._replace(is_named=True, version="")])
    return next(each for each in current_uses(library, job).projects if each.path == path)


def forget_project(library: Library, given: Path) -> None:
    """Undoes `name_project`. A project in a followed folder counts all the same."""
    path = _project_file(given)
    with library.lock("projects", Job()), library.database.write() as transaction:
        if not any(each.path == path and each.is_named for each in projects.load(transaction)):
            raise Refusal("{0} is not among the projects that you named.", given)
        projects.remove(transaction, [path])
    current_uses(library, Job())


def _look(library: Library, job: Job) -> _Look:
    with library.database.read() as transaction:
        named, last_digest = projects.load_named(transaction), settings.get(transaction, _SEEN, "")
    census = Census(library.folders(), job.check)
    versions = {name: version_of(name) for name in (*census.projects, *named)}
    seen = ascii((versions, census.names, census.aliases, census.out_of_sight)) if versions else ""
    return _Look(census, versions, hashlib.sha256(seen.encode()).hexdigest(), last_digest)


def _follow_all(library: Library, job: Job, look: _Look, absent: Collection[Path]) -> Uses:
    with library.database.read() as transaction:
        known = {str(project.path): project for project in projects.load(transaction)}
        namesakes = projects.load_namesakes(transaction)
    census, found = look.census, dict[str, Project]()
    unseen = {name: version_of(name) for name, each in known.items() if _lies_in(each.path, census.out_of_sight)}
    locator = Locator(census, absent)
    for name, version in (unseen | look.versions).items():
        job.check()
        if version and version == namesakes.get(name):
            del namesakes[name]
        elif project := _renewed(Path(name), version, known.get(name), census):
            found[name] = project._replace(references=locator.follow(project.path, project.references))
    changed = [project for name, project in found.items() if project != known.get(name)]
    gone = (known.keys() | namesakes.keys()) - found.keys()
    digest = look.digest if found and all(project.version for project in found.values()) else ""
    if (changed or gone or digest != look.last_digest) and not absent:
        with library.database.write() as transaction:
            projects.remove(transaction, gone)
            projects.store(transaction, changed)
            settings.put(transaction, _SEEN, digest)
    return Uses(list(found.values()))


def _project_file(given: Path) -> Path:
    path = real_path(given)
    return path / "Info.fcpxml" if path.suffix.lower() == ".fcpxmld" else path


def _renewed(path: Path, version: str, earlier: Project | None, census: Census) -> Project | None:
    """None for a project that has gone. One that cannot be read now goes on using what it did."""
    if earlier is None:
        return _read(path) if version or is_there(path) else None
    if not version and not is_there(path):
        if _lies_in(path, census.out_of_sight):
            return earlier
        return earlier._replace(version="", problem=_MISSING) if earlier.is_named else None
    if version and version == earlier.version:
        return earlier
    project = _read(path)._replace(is_named=earlier.is_named)
    if project.is_namesake:  # as it is for a moment while it is being saved
        problem = Message("it is not in the format that its name says")
        project = project._replace(is_namesake=False, problem=problem)
    if project.problem:
        both = (Reference(*each[:3]) for each in (*earlier.references, *project.references))
        return project._replace(references=tuple(dict.fromkeys(both)))
    return project


def _read(path: Path) -> Project:
    project = read_project(path)
    try:
        status = path.stat()
    except OSError:
        return project
    is_coarse = not status.st_mtime_ns % 10**7
    return project._replace(version="") if is_coarse and abs(time.time() - status.st_mtime) < _TICK else project


def _lies_in(path: Path, folders: Collection[Path]) -> bool:
    return any(map(path.is_relative_to, folders))
