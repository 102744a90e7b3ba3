"""Files that belong with a media file, such as its subtitles. They are pointed out, and never moved."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_NOTES = {".xmp", ".xml", ".srt", ".vtt", ".ass", ".ssa", ".sub", ".idx", ".nfo", ".json", ".aae", ".thm", ".sidecar"}
_STILLS = {".heic", ".heif", ".jpg", ".jpeg"}  # of a Live Photo


def find_sidecars(paths: Iterable[Path]) -> dict[Path, list[Path]]:
    """For clip.mov: clip.xmp, clip.mov.xmp, clip.en.srt, CLIP.HEIC and the like. Each folder is listed once."""
    by_folder: dict[Path, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        by_folder[path.parent][path.stem.casefold()].append(path)
    found = defaultdict(list)
    for folder, by_stem in by_folder.items():
        with suppress(OSError):
            for other in sorted(folder.iterdir()):
                if other.suffix.lower() in _NOTES | _STILLS:
                    for stem in {other.stem.casefold(), Path(other.stem).stem.casefold()}:
                        for path in by_stem.get(stem, ()):
                            found[path].append(other)
    return dict(found)
