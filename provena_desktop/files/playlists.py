"""Which files a playlist names: the segments of HLS and DASH, and the entries of an ordinary one or a cue sheet."""

import html
import posixpath
import re
import stat
from pathlib import Path
from urllib.parse import unquote

from provena_desktop.system.names import folded
from provena_desktop.system.status import status_of

SUFFIXES = (".m3u8", ".m3u", ".mpd", ".ism", ".ffconcat", ".pls", ".xspf", ".wpl", ".cue")

# Bytes read of a playlist. A longer one counts as unreadable; more costs memory.
_LONGEST = 16 << 20
# Most parts of an address that are tried as a path below the playlist. More finds segments in deeper folders.
_DEEPEST = 6
# Most templates, and most fields in one, that are followed. Beyond them, matching is slow, and it counts as unreadable.
_MOST_TEMPLATES, _MOST_FIELDS = 500, 4

_IN_ATTRIBUTE = re.compile(r"""(?i)\b(?:uri|media|initialization|sourceurl|src)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_IN_ELEMENT = re.compile(r"(?i)<(?:\w+:)?(?:baseurl|location)\b[^<>]*>([^<]*)<")
_IN_LINE = re.compile(r"(?im)^[^\S\n]*(?:file\d+[ \t]*=[ \t]*|file[ \t]+(?='))?([^#\s].*)")
_IN_CUE_SHEET = re.compile(r'(?im)^[^\S\n]*file[ \t]+("[^"\n]*"|\S+)')
# Lines of PLS and of FFmpeg's lists that name no file.
_SETTING = re.compile(
    r"(?i)\[playlist\]|((title|length)\d+|numberofentries|version)\s*=.*|ffconcat version .*"
    r"|(duration|inpoint|outpoint) [\d.:]+"
)
_REPRESENTATION = re.compile(r"""<(?:\w+:)?representation\b[^<>]*?\sid\s*=\s*["']([^"']*)""")
_FIELD = re.compile(r"\$(representationid|number|time|bandwidth|subnumber)(?:%\w+)?\$")
_ABSOLUTE = re.compile(r"/|\w+:/")


class Playlist:
    """One playlist, read once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_known = True
        """False if it cannot be read, so that it may name anything."""
        self.is_stream = True
        """Whether its entries are the segments of one video, which a server may replace."""
        self.reaches_out = False
        """Whether it names anything by way of its parent folder."""
        self._folder = folded(path.parent.as_posix()).rstrip("/")
        self._paths: set[str] = set()
        self._endings: set[str] = set()
        self._templates: list[re.Pattern[str]] = []
        text = _text_of(path)
        if text is None:
            self.is_known = False
        else:
            self._read(text)

    def names(self, path: Path) -> bool:
        """Whether it names a file."""
        whole = folded(path.as_posix())
        below = whole.removeprefix(self._folder)
        return (
            whole in self._paths
            or not self._endings.isdisjoint(_endings_of(below))
            or any(template.search(below) for template in self._templates)
        )

    def _read(self, text: str) -> None:
        is_manifest = self.path.suffix.lower() in (".mpd", ".ism")
        self.is_stream = is_manifest or "#ext-x-" in text or self.path.suffix.lower() == ".m3u8"
        identities = "|".join(map(re.escape, sorted(set(_REPRESENTATION.findall(text))))) or "[^/]*"
        is_cue_sheet = self.path.suffix.lower() == ".cue"
        for address in map(_unquoted, _IN_CUE_SHEET.findall(text)) if is_cue_sheet else addresses_in(text):
            written = address.replace("\\", "/")
            self.reaches_out |= "../" in written
            for form in {written, folded(unquote(re.split("[?#]", written)[0]))}:
                if is_manifest:
                    self._add_ending(form, identities)
                else:
                    self._add_path(form)

    def _add_path(self, address: str) -> None:
        self._paths.add(posixpath.normpath(posixpath.join(self._folder + "/", address)))
        if _ABSOLUTE.match(address):
            # It was written for a server or another machine, and may have been copied from there with its files.
            self._paths.update(self._folder + ending for ending in _endings_of(address))

    def _add_ending(self, address: str, identities: str) -> None:
        """A manifest's addresses start from bases that nest, so only how they end is certain."""
        address = address.rpartition("/")[2] if _ABSOLUTE.match(address) else posixpath.normpath(address)
        pieces = _FIELD.split("/" + address.rpartition("../")[2])
        if len(pieces) == 1:
            self._endings.add(pieces[0])
        elif len(self._templates) >= _MOST_TEMPLATES or len(pieces) // 2 > _MOST_FIELDS:
            self.is_known = False
        else:
            pieces[::2] = map(re.escape, pieces[::2])
            pieces[1::2] = [f"(?:{identities})" if field == "representationid" else r"\d+" for field in pieces[1::2]]
            self._templates.append(re.compile("".join(pieces) + "$"))


def addresses_in(text: str) -> list[str]:
    """The paths and URLs in a playlist of any kind, each once."""
    addresses = [double or single for double, single in _IN_ATTRIBUTE.findall(text)]
    if text.lstrip().startswith("<"):
        addresses = list(map(html.unescape, addresses + _IN_ELEMENT.findall(text)))
    else:
        lines = (line for line in map(str.strip, _IN_LINE.findall(text)) if not _SETTING.fullmatch(line))
        addresses += (_unquoted(line.removeprefix("file ")) for line in lines)
    return list(dict.fromkeys(map(str.strip, addresses)))


def decoded(data: bytes) -> str | None:
    """The text, with one kind of line ending. None if it is no text."""
    try:
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return None if "\0" in text else text.replace("\r", "\n")


def _unquoted(line: str) -> str:
    return line[1:-1].replace("'\\''", "'") if line[0] == line[-1] and line[0] in "'\"" else line


def _endings_of(path: str) -> list[str]:
    parts = path.split("/")[1:][-_DEEPEST:]
    return ["/" + "/".join(parts[start:]) for start in range(len(parts))]


def _text_of(path: Path) -> str | None:
    try:
        if not stat.S_ISREG(status_of(path, follow=True).st_mode):
            return None
        with path.open("rb") as file:
            data = file.read(_LONGEST + 1)
    except OSError:
        return None
    text = None if len(data) > _LONGEST else decoded(data)
    return text and folded(text)
