"""Where the editors that save XML keep the paths of their media."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import IO

from provena_desktop.files.projects.markup import elements, zipped_elements
from provena_desktop.model.places.projects import Reference

_SEPARATOR = re.compile(r"[/\\]")
_MLT_PATH = re.compile(r"(.*[._:])?(resource|originalurl|proxy|luma|file|filename)")
# A producer's name, or a speed, before its path; and options after it.
_AROUND_MLT_PATH = re.compile(r"^(?:-?[\d.,]+|plain|consumer|xml|avformat|qimage|pixbuf):(?!//)|\\?\?[\w.=&:%-]*$")
_LIKE_A_PATH = re.compile(r"[/\\]|\.\w{0,9}[a-z]\w{0,9}$", re.IGNORECASE)
_MOST_BLOB_BYTES = 1 << 16


def premiere(file: IO[bytes]) -> Iterator[Reference]:
    paths: list[str] = []
    relative: list[str] = []
    for tag, _, text in elements(file, {"Media", "FilePath", "ActualMediaFilePath", "RelativePath"}):
        if tag == "RelativePath":
            relative.append(text)
        elif tag != "Media":
            paths += [text] if text and not text.isdigit() else []  # a number stands for bars, black or a title
        else:
            yield from _as_one([*paths, *relative])
            paths, relative = [], []
    yield from map(Reference, [*paths, *relative])


def _as_one(paths: list[str]) -> Iterator[Reference]:
    """One reference for each file name among the paths of one piece of media."""
    by_name: dict[str, list[str]] = {}
    for path in dict.fromkeys(filter(None, paths)):
        by_name.setdefault(_name_of(path), []).append(path)
    return (Reference(first, tuple(others)) for first, *others in by_name.values())


def after_effects(file: IO[bytes]) -> Iterator[Reference]:
    for _, attributes, _ in elements(file, {"fileReference"}):
        path = attributes.get("fullpath", "")
        up, down = (attributes.get(f"ascendcount_{side}", "") for side in ("base", "target"))
        parts, others = _SEPARATOR.split(path), list[str]()
        # Each count is of the steps up to the folder that the project and the file have in common.
        if re.fullmatch(r"[1-9]\d? [1-9]\d?", f"{up} {down}"):
            others.append("../" * (int(up) - 1) + "/".join(parts[-int(down) :]))
        if attributes.get("target_is_folder") == "1":
            others = [f"{each}/*" for each in (path, *others)]
        yield Reference(path, tuple(others))


def final_cut(file: IO[bytes]) -> Iterator[Reference]:
    for _, attributes, _ in elements(file, {"asset", "media-rep", "locator"}):
        yield Reference(attributes.get("src") or attributes.get("url", ""))


def final_cut_7(file: IO[bytes]) -> Iterator[Reference]:
    return (Reference(each.text) for each in elements(file, {"pathurl"}))


def mlt(file: IO[bytes]) -> Iterator[Reference]:
    """Kdenlive's and Shotcut's."""
    root, paths = "", list[str]()
    try:
        for tag, attributes, text in elements(file, {"mlt", "property", "producer", "chain"}):
            if tag == "mlt":
                root = attributes.get("root", "")
            elif tag != "property":
                paths.append(attributes.get("resource", ""))
            elif _MLT_PATH.fullmatch(attributes.get("name", "")):
                paths.append(text or attributes.get("value", ""))
    finally:  # the root is known last, and a damaged project still names what came before the fault
        for path in (_AROUND_MLT_PATH.sub("", each) for each in paths):
            if _LIKE_A_PATH.search(path) and not path.startswith("<"):
                is_relative = not re.match(r"[/\\]|\w+:", path)
                yield Reference(path, (f"{root}/{path}",) if root and is_relative else ())


def resolve(file: IO[bytes]) -> Iterator[Reference]:
    """A timeline keeps the path that a clip had when it was cut in, and the media pool the one that it has now."""
    cut: dict[str, None] = {}
    pooled: dict[str, None] = {}
    try:
        for tag, _, text in zipped_elements(file, {"MediaFilePath", "Clip"}):
            if tag == "Clip":
                pooled[_pooled_path(text)] = None
            else:
                cut[text] = None
    finally:
        cut_names, pooled_names = Counter(map(_name_of, cut)), Counter(map(_name_of, pooled))
        now = {name: path for path in pooled if cut_names[name := _name_of(path)] == pooled_names[name] == 1}
        for path in cut:
            yield from _as_one([path, now.get(_name_of(path), "")])
        yield from (Reference(path) for path in pooled if _name_of(path) not in now)


def _pooled_path(text: str) -> str:
    """After 8 bytes and a flag for Zstandard comes a protocol buffer, which starts with the folder and the name."""
    from imagecodecs import ZstdError, zstd_decode

    try:
        blob = bytes.fromhex(text)
        rest = bytes(zstd_decode(blob[9:], out=_MOST_BLOB_BYTES)) if blob[8] & 1 else blob[9:]
        fields = []
        for key in b"\x0a\x12":
            if rest[0] != key:
                return ""
            start, size = (2, rest[1]) if rest[1] < 128 else (3, rest[1] - 128 + (rest[2] << 7))
            fields.append(rest[start : start + size].decode())
            rest = rest[start + size :]
    except (ValueError, IndexError, ZstdError):
        return ""
    return ("\\" if "\\" in fields[0] else "/").join(fields)


def _name_of(path: str) -> str:
    return _SEPARATOR.split(path)[-1]
