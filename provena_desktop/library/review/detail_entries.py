"""What the details say of each file, and which values are worth more than others."""

from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from provena_desktop.model.content import Facts
from provena_desktop.model.files import File
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import CAMERA, CAPTURE_TIME, PLACE, Form, Part, PartKind, Parts
from provena_desktop.model.places.surroundings import Surroundings
from provena_desktop.model.rules.tag_parts import MAKER
from provena_desktop.model.spans import clock

FOLDER, SIZE, CODEC, PICTURE = Message("folder"), Message("size"), Message("codec"), Message("picture")
_PRESENT, _LIES_IN = Message("present"), Message("lies in")
_TIMED = _FRAME_RATE, _LENGTH, _BIT_RATE = Message("frame rate"), Message("length"), Message("bit rate")
# The share of the sharpest picture's real detail that is as good. Higher values mistake noise for detail.
_AS_SHARP = 0.85


class Source(Enum):
    """Where a value is known from."""

    PATH = auto()
    FACTS = auto()
    MATCH = auto()
    PARTS = auto()
    DISK = auto()


class Section(IntEnum):
    """The order of the rows."""

    FILE = auto()
    SHOOT = auto()
    PICTURE = auto()
    SOUND = auto()
    SUBTITLES = auto()
    OTHER = auto()
    TAGS = auto()
    COMPANIONS = auto()


_SECTIONS = {PartKind.SOUND: Section.SOUND, PartKind.SUBTITLES: Section.SUBTITLES, PartKind.TAG: Section.TAGS}


class Subject(NamedTuple):
    """A file, with all that is known of it."""

    file: File
    facts: Facts
    parts: Parts | None
    around: Surroundings
    detail: float | None = None
    """Its real resolution, over that of a file that all the others are copies of."""

    def knows(self, source: Source) -> bool:
        return {
            Source.PATH: True,
            Source.FACTS: self.facts.width > 0 or self.facts.is_recording,
            Source.MATCH: self.detail is not None,
            Source.PARTS: self.parts is not None,
            Source.DISK: self.file.is_at_hand,
        }[source]


class Entry(NamedTuple):
    """One value of one file."""

    section: Section
    source: Source
    name: str
    value: str
    worth: float = 0
    """More is better, and lacking the value is 0. Bytes, pixels and frames are worth nothing: they may be padding."""
    key: str = ""
    """What is compared, where the value does not show it."""


def entries_of(subjects: Sequence[Subject]) -> Iterator[list[Entry]]:
    """The entries of each file in turn."""
    is_all_read = all(each.parts.is_complete for each in subjects if each.parts)
    details = [each.detail for each in subjects if each.detail]
    is_any_fleeting = any(each.around.fleeting for each in subjects)
    for subject in subjects:
        entries = [*_of_place(subject, is_any_fleeting), *_of_facts(subject.facts)]
        if subject.detail and len(details) > 1 and not subject.facts.is_recording:
            entries.append(_of_detail(subject.detail / max(details)))
        for part in subject.parts.parts if subject.parts else ():
            entries += _of_part(part, subject.facts, is_all_read)
        yield entries


def _of_place(subject: Subject, is_any_fleeting: bool) -> Iterator[Entry]:
    file, around = subject.file, subject.around
    yield Entry(Section.FILE, Source.PATH, FOLDER, str(file.path.parent))
    yield Entry(Section.FILE, Source.PATH, SIZE, str(file.stamp.size))
    places = [around.fleeting or (Message("an ordinary folder") if is_any_fleeting else ""), around.needed_by]
    for place in filter(None, [*places, Message("it is an editor's proxy") if around.is_proxy else ""]):
        yield Entry(Section.FILE, Source.PATH, _LIES_IN, place, -around.fleetingness)
    for project in around.used_by:
        yield Entry(Section.FILE, Source.PATH, Message("used by"), project.name, 1, str(project))
    for each in around.companions:
        key = each.role + (each.sha256 or str(each.path))
        yield Entry(Section.COMPANIONS, Source.DISK, Message("companions"), each.path.name, len(around.companions), key)


def _of_facts(facts: Facts) -> Iterator[Entry]:
    depth = Message("{0} bits", facts.depth)
    values = {
        Message("picture size"): f"{facts.width}×{facts.height}",
        _FRAME_RATE: Message("{0} a second", f"{facts.frame_rate:.4g}"),
        CODEC: facts.codec,
        Message("colour depth"): Message("{0}, HDR", depth) if facts.hdr else depth,
        _LENGTH: clock(facts.seconds),
        _BIT_RATE: _bit_rate(facts.bit_rate),
    }
    for name, value in values.items() if facts.width else ():
        if not (facts.is_timeless and name in _TIMED):
            yield Entry(Section.PICTURE, Source.FACTS, name, value)
    if facts.is_recording:
        yield from _of_recording(facts)
    if facts.damaged:
        yield Entry(Section.PICTURE, Source.FACTS, Message("damage"), _PRESENT, -1)


def _of_recording(facts: Facts) -> Iterator[Entry]:
    """In the same rows as a video's, since a group may have both. Its parts give its rate and channels."""
    for name, value in (CODEC, facts.codec), (_LENGTH, clock(facts.seconds)), (_BIT_RATE, _bit_rate(facts.bit_rate)):
        yield Entry(Section.PICTURE, Source.FACTS, name, value)
    if facts.depth:
        yield Entry(Section.SOUND, Source.FACTS, Message("sample depth"), Message("{0} bits", facts.depth))


def _bit_rate(bits: int) -> str:
    return Message("{0} kbit/s", round(bits / 1e3)) if bits < 1e6 else Message("{0} Mbit/s", f"{bits / 1e6:.1f}")


def _of_detail(share: float) -> Entry:
    is_sharp = share >= _AS_SHARP
    value = Message("full") if is_sharp else Message("{0} of the sharpest", f"{share:.0%}")
    return Entry(Section.PICTURE, Source.MATCH, Message("real detail"), value, is_sharp)


def _of_part(part: Part, facts: Facts, is_all_read: bool) -> Iterator[Entry]:
    section = _SECTIONS.get(part.kind, Section.OTHER)
    if part.name == PICTURE:
        yield Entry(Section.PICTURE, Source.PARTS, part.name, part.value)
        if part.has_alpha:
            yield Entry(Section.PICTURE, Source.PARTS, Message("transparency"), _PRESENT, 1)
    elif part.kind is PartKind.SOUND and facts.width and not facts.audible and part.name.endswith(" 1"):
        yield Entry(section, Source.PARTS, part.name, Message("{0}, silent", part.value))
    elif part.form is Form.BYTES and not is_all_read and part.kind not in (PartKind.TAG, PartKind.CHAPTERS):
        # Headers describe a track in other words than a full reading does, which is no difference between the files.
        yield Entry(section, Source.PARTS, part.name, _PRESENT, 1)
    else:
        section = Section.SHOOT if part.name in (CAPTURE_TIME, PLACE, CAMERA, MAKER) else section
        key = part.content if is_all_read or part.form is not Form.BYTES else ""
        yield Entry(section, Source.PARTS, part.name, part.value or _PRESENT, 1, key)
