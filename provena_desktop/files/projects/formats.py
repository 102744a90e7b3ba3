"""Reading any project, by the format that its name says."""

import errno
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

from provena_desktop.files.projects import text_formats, xml_formats
from provena_desktop.files.projects.aaf import aaf
from provena_desktop.files.projects.markup import check_size
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.projects import Project, Reference
from provena_desktop.system.status import changed_ns, status_of

READER_VERSION = 1
"""Raise it when a reader finds more: every project is then read again."""

_Reader = Callable[[IO[bytes]], Iterator[Reference]]
_READERS: dict[str, _Reader] = {
    ".prproj": xml_formats.premiere,
    ".aepx": xml_formats.after_effects,
    ".fcpxml": xml_formats.final_cut,
    ".drp": xml_formats.resolve,
    ".drt": xml_formats.resolve,
    ".aaf": aaf,
    ".kdenlive": xml_formats.mlt,
    ".mlt": xml_formats.mlt,
    ".rpp": text_formats.reaper,
    ".otio": text_formats.open_timeline,
    ".edl": text_formats.edit_list,
    **dict.fromkeys((".m3u", ".m3u8", ".pls", ".xspf", ".wpl", ".ffconcat"), text_formats.playlist),
}
_BY_ROOT: dict[bytes, _Reader] = {
    b"xmeml": xml_formats.final_cut_7,
    b"fcpxml": xml_formats.final_cut,
    b"mlt": xml_formats.mlt,
}
_ROOT = re.compile(rb"<(?:!DOCTYPE\s+)?(xmeml|fcpxml|mlt)[\s>\[]")
_HEAD = 4096  # bytes that tell a project from another file with its extension
_LONGEST_PATH, _MOST_REFERENCES = 4096, 250_000

SUFFIXES = (*_READERS, ".osp", ".xml")
"""Of the files that may be projects. Final Cut's `.fcpxmld` is a folder that holds one."""


def version_of(path: Path | str) -> str:
    """Changes whenever the file is saved, even under its old date. Empty if it cannot be reached."""
    try:
        status = status_of(path, follow=True)
    except OSError:
        return ""
    return f"{READER_VERSION} {status.st_size} {status.st_mtime_ns} {changed_ns(path, status)} {status.st_ino}"


def read_project(path: Path) -> Project:
    """Never raises: a project that cannot be read has a problem, and the references that came before it."""
    project, found = Project(path, version_of(path)), dict[Reference, None]()
    try:
        if not stat.S_ISREG((status := status_of(path, follow=True)).st_mode):
            raise Unreadable("a pipe or a device, not a file")
        with path.open("rb") as file:
            if (reader := _reader_for(path, file.read(_HEAD))) is None:
                return project._replace(is_namesake=True)
            if reader is not aaf:  # which may hold the media too, and is never read whole
                check_size(status.st_size)
            for reference in reader(file):
                if 0 < len(reference.text) <= _LONGEST_PATH:
                    found[reference._replace(text=reference.text.encode(errors="replace").decode())] = None
                if len(found) > _MOST_REFERENCES:
                    raise Unreadable("it refers to more than {0} files", f"{_MOST_REFERENCES:,}")
    except Unreadable as error:
        project = project._replace(problem=text_of(error))
    except OSError as error:
        if error.errno in (None, errno.EINVAL):  # a bad gzip, or a zip that points outside itself
            project = project._replace(problem=Message("it is damaged: {0}", error))
        else:  # a drive's trouble may pass with no change to the file
            project = project._replace(version="", problem=error.strerror or "")
    except (ValueError, LookupError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        project = project._replace(problem=Message("it is damaged: {0}", error))
    return project._replace(references=tuple(found))


def _reader_for(path: Path, head: bytes) -> _Reader | None:
    suffix = path.suffix.lower()
    if suffix == ".xml":
        root = _ROOT.search(head.replace(b"\0", b""))
        return _BY_ROOT[root[1]] if root else None
    if suffix == ".osp":
        return partial(text_formats.open_shot, path=path)
    # A stream's segments have names that say nothing, so they are looked for only around it (`files.surroundings`).
    return None if suffix in (".m3u", ".m3u8") and b"#EXT-X-" in head else _READERS.get(suffix)
