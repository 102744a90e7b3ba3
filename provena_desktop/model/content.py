"""A content: the bytes that one or more files hold, and what reading them has told us."""

from typing import NamedTuple

from provena_desktop.model.spans import Span, subtract

# Hours that the longest accepted content may last. Higher values let a false length cost more time and memory.
MAX_HOURS = 72


class Stream(NamedTuple):
    """One track of a file: pictures, sound or subtitles."""

    kind: str
    """`video`, `audio` or `subtitle`."""
    codec: str
    language: str = ""
    channels: int = 0
    rate: int = 0
    """Samples a second, of sound."""


class Facts(NamedTuple):
    """What decoding a content found. Width and height are as displayed."""

    seconds: float = 0.0
    width: int = 0
    height: int = 0
    frame_rate: float = 0.0
    codec: str = ""
    bit_rate: int = 0
    """Bits a second, of the pictures alone."""
    depth: int = 8
    hdr: bool = False
    damaged: bool = False
    seekable: bool = True
    """False if timestamps jump or run backwards, so that a time is found only by decoding up to it."""
    audible: bool = False
    streams: tuple[Stream, ...] = ()
    blank: tuple[Span, ...] = ()
    """Seconds that are flat and silent."""
    sharpness: float = 0.0
    """The more, the sharper. It compares only between pictures of one scene, and is 0 where it is not measured."""
    is_raw: bool = False
    """Whether it holds what a sensor measured, of which any picture is only one rendering."""

    @property
    def is_timeless(self) -> bool:
        """Whether it shows a picture that has no length, so that what it shares is an area and not a span."""
        return bool(self.width) and not self.seconds

    @property
    def is_recording(self) -> bool:
        """Whether it has sound and no picture."""
        return bool(self.seconds and self.streams) and not self.width

    @property
    def footage(self) -> list[Span]:
        return subtract([Span(0.0, self.seconds)], self.blank)

    def streams_of(self, kind: str) -> list[Stream]:
        return [stream for stream in self.streams if stream.kind == kind]


class Content(NamedTuple):
    """The bytes that one or more files hold, known by their SHA-256 unless imported."""

    id: int
    sha256: str | None
    """None for an imported content."""
    facts: Facts = Facts()
    problem: str | None = None
    """Why it could not be decoded."""

    taken: str = ""
    """When it was recorded, by its own tags, in ISO 8601."""
    extras: int = 0
    """How many parts its headers list besides its pictures and sound."""
    method: int = 0
    """That of the medium that read it; 0 if none has."""

    @property
    def is_imported(self) -> bool:
        return self.sha256 is None


class Packed(NamedTuple):
    """A fingerprint as it is stored and passed between processes. Only its medium can unpack it."""

    times: bytes
    hashes: bytes
    quality: bytes
    features: bytes | None = None
    """All that the medium keeps besides the hashes. An imported content has none."""
    method: int = 0
    """The medium's `method` when it was taken; 0 for an imported content."""


class Fingerprinted(NamedTuple):
    """A content with its fingerprint: one side of a comparison."""

    content: int
    facts: Facts
    packed: Packed


class Reading(NamedTuple):
    """What one pass over a file gives."""

    facts: Facts
    fingerprint: Packed
    thumbnail: bytes


class Glimpse(NamedTuple):
    """The little that the quick stage takes of a heavy file. It can propose a candidate, and never shows a match."""

    hashes: bytes = b""
    """PDQ hashes, of 32 bytes each."""
    tokens: bytes = b""
    """Numbers of 8 bytes, which a file shares only with those that hold a stretch of the same stream."""
    facts: Facts | None = None
    """As its headers state them."""
    thumbnail: bytes = b""
