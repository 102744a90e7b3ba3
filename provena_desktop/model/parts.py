"""Everything that a file holds, as a list that can be compared with another file's."""

import hashlib
import json
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.messages import Message, from_stored, to_stored

PARTS_VERSION = 2
"""Raise it when the same file would be listed differently, so that stored lists are read again."""

CAPTURE_TIME = Message("capture time")
PLACE = Message("place")
CAMERA = Message("camera")
TITLE = Message("title")
KEYWORDS = Message("keywords")
RATING = Message("rating")
TIMECODE = Message("timecode")
PROJECTION = Message("projection")

PIECE_LENGTH = 12


class PartKind(StrEnum):
    PICTURE = "picture"
    SOUND = "sound"
    SUBTITLES = "subtitles"
    DATA = "data"
    CHAPTERS = "chapters"
    ATTACHMENT = "attachment"
    TAG = "tag"
    UNKNOWN = "unknown"


class Form(StrEnum):
    """How a part is compared, and so what its `content` is."""

    TEXT = "text"
    """A tag in words, which a sidecar could hold as well. The content is the whole text."""
    SETTING = "setting"
    """Words that tell a player how to show the file, such as a projection. They work only inside it."""
    BYTES = "bytes"
    """The content is a digest, or empty where only the headers were read."""
    DECODED = "decoded"
    """The main picture track, or a sound track, which is judged by decoding it. The content describes it."""


class Part(NamedTuple):
    """One thing in a file. Several may have the same name, as each keyword does."""

    kind: PartKind
    name: str
    """A `Message`, or a tag's own key. Equal things have the same name in every container."""
    value: str
    """Short text to show."""
    form: Form = Form.BYTES
    content: str = ""
    times: tuple[float, ...] = ()
    """When its cues, chapters or samples start and end, in seconds from the first picture."""
    has_alpha: bool = False
    is_carried: bool = False
    """Whether it lies in the packets of the main pictures, so that any file with those packets has it."""
    pieces: str = ""
    """A `piece` for each of its cues or chapters, end to end, if all their times are listed.

    With no times, they stand for a set of small tags, which a keeper holds if it has each of them.
    """

    @property
    def identity(self) -> str:
        """Text that differs whenever the content does."""
        told = [self.kind, self.name, self.content or self.value, self.times, self.has_alpha]
        return hashlib.sha256(json.dumps(told).encode()).hexdigest()[:32]


class Parts(NamedTuple):
    """The parts of one file."""

    parts: tuple[Part, ...] = ()
    is_complete: bool = False
    """Whether the whole file was read. The headers alone give no digests, and miss tracks that start late."""

    @property
    def taken(self) -> str:
        """The capture time in ISO 8601, or nothing."""
        return next((part.content for part in self.parts if part.name == CAPTURE_TIME), "")


def piece(data: bytes) -> str:
    """A short digest of one cue, chapter or small tag."""
    return hashlib.sha256(data).hexdigest()[:PIECE_LENGTH]


def parts_to_json(parts: Parts) -> str:
    """Encodes parts for a database column. `parts_from_json` gives them back."""
    rows = [[part.kind, _packed(part.name), _packed(part.value), *part[3:]] for part in parts.parts]
    return json.dumps({"is_complete": parts.is_complete, "parts": rows}, separators=(",", ":"))


def parts_from_json(text: str) -> Parts:
    """Decodes what `parts_to_json` wrote."""
    stored = json.loads(text)
    parts = (
        Part(PartKind(kind), _unpacked(name), _unpacked(value), Form(form), content, tuple(times), *rest)
        for kind, name, value, form, content, times, *rest in stored["parts"]
    )
    return Parts(tuple(parts), stored["is_complete"])


def _packed(text: str) -> str | list[str]:
    # A message goes in a list, as a tag's own text could be made to look like a stored one.
    return [to_stored(text)] if isinstance(text, Message) else text


def _unpacked(packed: str | list[str]) -> str:
    return packed if isinstance(packed, str) else from_stored(packed[0])
