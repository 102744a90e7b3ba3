"""Names that a system reads in its own way: too long or reserved on Windows, and in any case or form on macOS."""

import ntpath
import os
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from provena_desktop.system import host

# Characters from which Windows may refuse a path, unless long paths are turned on. It is less than 260 for a folder.
LONG_PATH = 248
_LITERAL, _LITERAL_SHARE = "\\\\?\\", "\\\\?\\UNC\\"
_MISREAD = re.compile(
    r'(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?|(?!\.\.?$).*[. ]|.*[<>:"|?*].*',
    re.IGNORECASE | re.DOTALL,
)


def folded(name: str) -> str:
    """A name as it is compared: in lower case, and with its accents in one form."""
    return unicodedata.normalize("NFC", name).lower()


def is_misread(path: str) -> bool:
    """Whether Windows takes a path's last name for a device, or for another name, as it does `a.` for `a`."""
    return not path.startswith(_LITERAL) and bool(_MISREAD.fullmatch(ntpath.basename(path)))


def is_plain(path: str) -> bool:
    """Whether every Windows program can reach a path."""
    return not (path.startswith(_LITERAL) or is_long(path) or is_misread(path))


def is_long(path: str) -> bool:
    return len(path.encode("utf-16-le", "surrogatepass")) // 2 >= LONG_PATH


def literal(path: str) -> str:
    """An absolute path in the form that Windows takes to the letter, at any length. Others stay as they are."""
    if not host.IS_WINDOWS or path.startswith(_LITERAL) or not ntpath.splitdrive(path)[0]:
        return path
    return _LITERAL_SHARE + path[2:] if path.startswith("\\\\") else _LITERAL + path


def ordinary(path: str) -> str:
    """The reverse of `literal`."""
    if path.startswith(_LITERAL_SHARE):
        return "\\\\" + path.removeprefix(_LITERAL_SHARE)
    return path.removeprefix(_LITERAL) if path[5:6] == ":" else path


def reachable(path: Path) -> Path:
    """In its literal form if it needs that, and else in its ordinary one."""
    text = ordinary(str(path))
    return Path(text if is_plain(text) else literal(text))


def resolved(path: Path | str) -> Path:
    """A path with no links in it, and spelled as its folders list it. Only on Windows does Python see to the second."""
    real = Path(os.path.realpath(path))
    if host.IS_WINDOWS:
        return real
    spelled = Path(real.anchor)
    for name in real.parts[1:]:
        spelled /= _as_listed(spelled, name)
    return spelled


def _as_listed(folder: Path, name: str) -> str:
    others = {name.swapcase(), unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)} - {name}
    with suppress(OSError):
        if any(os.path.lexists(folder / other) for other in others) and os.path.lexists(folder / name):
            listed = _spellings(folder, folder.stat().st_mtime_ns).get(_key(name), [])
            return listed[0] if len(listed) == 1 else name
    return name


@lru_cache(maxsize=256)
def _spellings(folder: Path, _modified_ns: int) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in os.listdir(folder):  # noqa: PTH208
        found.setdefault(_key(name), []).append(name)
    return found


def _key(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
