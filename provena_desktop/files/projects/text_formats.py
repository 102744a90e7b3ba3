"""Where the projects that are lines of text, or JSON, keep the paths of their media."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from provena_desktop.files import playlists
from provena_desktop.files.projects.markup import check_size
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.places.projects import Reference

_MOST_BYTES = 128_000_000  # these are held in memory whole, and JSON several times over
_LONGEST_LINE = 5000

_REAPER_FILE = re.compile(r"""^[ \t]*FILE[ \t]+(?:(["'`])(.*?)\1(?=\s|$)|(\S+))""", re.MULTILINE)
_EDL_EVENT = re.compile(r"\s*\d+\s+(\S+)\s.*\d\d[:;.]\d\d[:;.]\d\d[:;.,]\d\d")
_EDL_COMMENT = re.compile(r"[\s*]*(?:(?:from|to)\s+(clip\s+name|clip|file)|(source\s+file))\s*:(.*)", re.IGNORECASE)
# A title, a comment, a heading of Vegas, or a line of numbers, as in the lists of breaks that lie beside recordings.
_LIKE_AN_EDL = re.compile(r'\s*(title\s*:|\*|"ID";|[\d.]+[\s;])', re.IGNORECASE)
_NO_REEL = frozenset({"AX", "BL", "BLK", "BLACK", "BARS"})
_VEGAS_PATH = re.compile(r'^\d+;[^"]*"([^"]+)"')


def reaper(file: IO[bytes]) -> Iterator[Reference]:
    text = _text_of(file)
    yield from (Reference(quoted or bare) for _, quoted, bare in _REAPER_FILE.findall(text))
    if not (text.lstrip().startswith("<") and text.rstrip().endswith(">")):
        raise Unreadable("it is cut short, or is not in the format that its name says")


def edit_list(file: IO[bytes]) -> Iterator[Reference]:
    """CMX 3600, and the lists that Vegas and mpv save under the same extension."""
    lines = [line[:_LONGEST_LINE] for line in _text_of(file).split("\n")]
    if lines[0].startswith("# mpv EDL"):
        named = (line for line in lines if not line.startswith(("#", "!")))
        yield from (Reference(re.sub(r"^(file=)?(%\d+%)?|(,(\w+=[^,]*|[\d.]*))*$", "", each)) for each in named)
        return
    if not any(map(_LIKE_AN_EDL.match, lines)):
        raise Unreadable("it is cut short, or is not in the format that its name says")
    events: list[dict[str, list[str]]] = [{}]
    for line in lines:
        if comment := _EDL_COMMENT.match(line):
            kind = "path" if (comment[1] or "").lower() in ("clip", "file") else "name"
            side = "_to" if line.strip(" \t*").lower().startswith("to") else ""  # the other clip of a dissolve
            events[-1].setdefault(kind + side, []).append(comment[3].strip().strip('"'))
        elif event := _EDL_EVENT.match(line):
            events.append({"reel": [] if event[1].upper() in _NO_REEL else [event[1]]})
        elif vegas := _VEGAS_PATH.match(line):
            events.append({"path": [vegas[1]]})
    for said in events:
        for side in "", "_to":
            paths = [each for each in said.get(f"path{side}", ()) if each]
            names = said.get(f"name{side}") or said.get(f"reel{side}", [])
            yield from (Reference(each, is_name=not re.search(r"[/\\]", each)) for each in paths or names)


def playlist(file: IO[bytes]) -> Iterator[Reference]:
    return map(Reference, playlists.addresses_in(_text_of(file)))


def open_shot(file: IO[bytes], path: Path) -> Iterator[Reference]:
    for entry in _objects(file):
        if isinstance(text := entry.get("path"), str) and not text.startswith("@transitions"):
            in_assets = text.replace("@assets", f"{path.stem[:248]}_assets", 1)
            yield Reference(text, (in_assets,) if in_assets != text else ())


def open_timeline(file: IO[bytes]) -> Iterator[Reference]:
    for entry in _objects(file):
        if isinstance(url := entry.get("target_url"), str):
            yield Reference(url)
        elif isinstance(base := entry.get("target_url_base"), str):
            name = f"{entry.get('name_prefix', '')}%d{entry.get('name_suffix', '')}"
            yield Reference(f"{base.rstrip('/')}/{name}" if base else name)


def _objects(file: IO[bytes]) -> Iterator[dict[str, Any]]:
    """Every object of a JSON text, however deep it lies, and those before a fault."""
    found: list[dict[str, Any]] = []

    def note(entry: dict[str, Any]) -> None:
        if not entry.keys().isdisjoint(("path", "target_url", "target_url_base")):
            found.append(entry)

    try:
        # OpenTimelineIO spells infinity in a way of its own.
        json.loads(re.sub(r"(?<=[ :-])Inf(?=\s*[,}\n])", "0", _text_of(file)), object_hook=note, strict=False)
    finally:
        yield from found


def _text_of(file: IO[bytes]) -> str:
    check_size(file.seek(0, 2), _MOST_BYTES)
    file.seek(0)
    if (text := playlists.decoded(file.read(_MOST_BYTES))) is None:
        raise Unreadable("it is not in the format that its name says")
    return text
