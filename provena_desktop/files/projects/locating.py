"""Following a reference to its files: as written, then from the project, then by the longest matching tail."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from provena_desktop.files.projects.census import Census
from provena_desktop.model.places.projects import Reference
from provena_desktop.system.names import folded
from provena_desktop.system.status import is_link, link_text

_URL = re.compile(r"(file|smb|afp|nfs|cifs):(?://(?:localhost(?=/)|(?=/)|(?=[a-z](?::|%3a))))?(.*)", re.IGNORECASE)
_STREAM = re.compile(r"[a-z][\w+.-]+://", re.IGNORECASE)
_BEFORE_DRIVE = re.compile(r"^/+(?:[?.]/)?(?=[a-z]:/)", re.IGNORECASE)
_ROOTED = re.compile(r"/|[a-z]:/", re.IGNORECASE)
# How editors write the numbers of a sequence of pictures, and all the files of a folder.
_COUNTER = re.compile(r"%\d*d|\[\d+-\d+\]|#{2,}")
_EVERY_FILE = re.compile(r"\*|\.all(\.\w+)")
_NUMBER = re.compile(r"\d+")

_Key = Callable[[str, str], str]
"""Of a file's folder and name. A reference can mean only the files with its own key."""


class Locator:
    """Follows references among the files of one census."""

    def __init__(self, census: Census, absent: Collection[Path] = ()) -> None:
        """The files in `absent` count as lying there, as they did before they were dropped."""
        census.add(absent)
        self._census, self._absent = census, set(map(str, absent))
        self._index, self._ways = cache(self._build_index), cache(self._ways_to)
        self._real, self._find = cache(self._resolve), cache(self._find_files)
        self._real_folder = cache(_resolved)

    def follow(self, project: Path, references: Iterable[Reference]) -> tuple[Reference, ...]:
        """The same references, with the files that each leads to."""
        homes = tuple(dict.fromkeys((str(project.parent), os.path.dirname(os.path.realpath(project)))))

        def followed(reference: Reference) -> Reference:
            paths, links = self._find(homes, reference.text, reference.others, reference.is_name)
            return reference._replace(paths=paths, links=links)

        return tuple(map(followed, references))

    def _find_files(
        self, homes: Sequence[str], text: str, others: Sequence[str], is_name: bool
    ) -> tuple[tuple[Path, ...], tuple[Path, ...]]:
        written, further = _forms(text), [form for other in others for form in _forms(other)]
        steps = (
            _placed([*written, *filter(_ROOTED.match, further)], homes),
            _placed([form for form in further if not _ROOTED.match(form)], homes),
        )
        found = self._at(steps[0], is_name) or self._at(steps[1], is_name)
        resolved = [self._real(each) for each in found or self._by_tail([*written, *further], is_name)]
        paths = {real for real, _ in resolved if self._exists(real)}
        links = {link for _, on_the_way in resolved for link in on_the_way}
        return tuple(map(Path, sorted(paths))), tuple(map(Path, sorted(links)))

    def _resolve(self, path: str) -> tuple[str, list[str]]:
        if is_link(path):
            return _resolved(path)
        folder, name = os.path.split(path)
        real, links = self._real_folder(folder)
        return os.path.join(real, name), links

    def _exists(self, path: str) -> bool:
        return os.path.isfile(path) or (bool(self._absent) and self._real(path)[0] in self._absent)

    def _at(self, places: Sequence[str], is_name: bool) -> list[str]:
        """The files at these very places, or else at places that differ only in spelling."""
        # Merely looking at a share would connect to its host.
        if found := [place for place in places if not place.startswith(("//", "\\\\")) and self._exists(place)]:
            return [each for place in found for each in self._names_of(place)]
        return [
            way
            for place in map(os.path.normpath, places)
            for way, parts in self._candidates(place.replace(os.sep, "/"), is_name)
            if parts == _folders_of(place.replace(os.sep, "/"))
        ]

    def _names_of(self, place: str) -> list[str]:
        """Without the place itself, if that only spells the file's own path otherwise."""
        others, real = list(self._other_names(place)), self._real(place)
        return others if not real[1] and _folded(real[0]) in map(_folded, others) else [place, *others]

    def _other_names(self, place: str) -> Iterator[str]:
        """The census knows a file by another path if its drive ignores letter case, or is mounted twice."""
        real = self._real(place)[0]
        namesakes = self._index(_by_name).get(_folded(os.path.basename(real)), [])
        for other in namesakes if real not in namesakes else ():
            with suppress(OSError):
                if os.path.samefile(real, other):
                    yield other

    def _by_tail(self, forms: Sequence[str], is_name: bool) -> list[str]:
        scored = [
            (sum(takewhile(bool, map(str.__eq__, wanted, parts))), way)
            for form in forms
            for wanted in [_folders_of(form)]
            for way, parts in self._candidates(form, is_name)
        ]
        longest = max((length for length, _ in scored), default=0)
        return [way for length, way in scored if length == longest]

    def _candidates(self, form: str, is_name: bool) -> list[tuple[str, tuple[str, ...]]]:
        """Each way to each file that has the name, with its folders from the innermost out."""
        folder, _, name = form.rpartition("/")
        files = self._index(_by_name).get(_folded(name), [])
        if not files and is_name:
            files = self._index(_by_stem).get(_folded(name), [])
        if not files and _COUNTER.search(name):
            files = self._index(_by_pattern).get(_by_pattern(folder, _COUNTER.sub("0", name)), [])
        if not files and (every := _EVERY_FILE.fullmatch(name)):
            beside = self._index(_by_folder).get(_by_folder(folder, name), [])
            files = [each for each in beside if each.lower().endswith((every[1] or "").lower())]
        return [way for file in files for way in self._ways(file)]

    def _ways_to(self, file: str) -> list[tuple[str, tuple[str, ...]]]:
        """Its own path, and those through a symlink to a folder above it. None for a link that leads nowhere."""
        aliases = self._census.aliases
        above = map(str, Path(file).parents if aliases else ())
        ways = [file, *(link + file.removeprefix(folder) for folder in above for link in aliases.get(folder, ()))]
        return [(way, _folders_of(way.replace(os.sep, "/"))) for way in ways] if self._exists(file) else []

    def _build_index(self, key: _Key) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for folder, names in self._census.names.items():
            start = os.path.join(folder, "")
            for name in names:
                index.setdefault(key(folder, name), []).append(start + name)
        return index


def _forms(text: str) -> list[str]:
    """The paths that a text may stand for, with forward slashes."""
    if url := _URL.match(text):
        texts = [unquote(url[2]), unquote(url[2], errors="surrogateescape"), url[2]]
    else:
        texts = [] if _STREAM.match(text) else [text, unquote(text)]
    forms = [_BEFORE_DRIVE.sub("", each.replace("\\", "/")) for each in texts]
    return [form for form in dict.fromkeys(forms) if "\0" not in form]


def _placed(forms: Iterable[str], homes: Sequence[str]) -> list[str]:
    """Where they lead on this system."""
    here = (form for form in forms if os.path.isabs(form) or not _ROOTED.match(form))
    joined = [os.path.join(home, form) for form in here for home in homes]
    # Programs differ on whether `..` after a symlink goes back along it.
    return list(dict.fromkeys(each for path in joined for each in (path, os.path.normpath(path))))


def _resolved(path: str) -> tuple[str, list[str]]:
    """A real path, and the symlinks on the way to it."""
    real = os.path.realpath(path)
    if real == path:
        return real, []
    links: list[str] = []
    waiting = [Path(path)]
    while waiting:
        way = waiting.pop()
        for step in filter(is_link, (way, *way.parents)):
            if (link := os.path.join(os.path.realpath(step.parent), step.name)) not in links:
                links.append(link)
                with suppress(OSError):
                    waiting.append(Path(link).parent / link_text(link))
    return real, links


def _folded(name: str) -> str:
    if name.isascii():
        return name.lower()
    with suppress(UnicodeError):
        name.encode()
        return folded(name)
    # Its bytes are not UTF-8, and a playlist with the same bytes is read in this encoding.
    return folded(name.encode(errors="surrogateescape").decode("cp1252", errors="replace"))


def _folders_of(path: str) -> tuple[str, ...]:
    return tuple(_folded(part) for part in path.split("/")[-2::-1] if part not in ("", "."))


def _by_name(_: str, name: str) -> str:
    return _folded(name)


def _by_stem(_: str, name: str) -> str:
    return _folded(name.rpartition(".")[0])


def _by_pattern(_: str, name: str) -> str:
    return _NUMBER.sub("0", _folded(name))


def _by_folder(folder: str, _: str) -> str:
    return _folded(os.path.basename(folder))
