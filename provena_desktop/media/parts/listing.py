"""Putting together the list of a file's parts."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

from provena_desktop.media.container import open_container, picture_stream
from provena_desktop.media.parts.chapters import shown_chapters
from provena_desktop.media.parts.dv import Tape, read_packs
from provena_desktop.media.parts.matroska import matroska_parts, track_types
from provena_desktop.media.parts.mp4 import Mp4
from provena_desktop.media.parts.opening import count_all_streams, open_headers
from provena_desktop.media.parts.others import unshown_parts
from provena_desktop.media.parts.packets import Reading
from provena_desktop.media.parts.picture import MainPicture
from provena_desktop.media.parts.raw import MOST_PARTS, TRAILER, RawFile
from provena_desktop.media.parts.riff import riff_parts
from provena_desktop.media.parts.tracks import Track, kind_of
from provena_desktop.media.parts.transport import transport_parts
from provena_desktop.media.parts.unplayed import unplayed_parts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind, Parts
from provena_desktop.model.rules.tag_parts import printable, tag_parts, tidied

# Frames of a tape in which a scan looks for the date, as the first may be blank. Higher values slow the scan.
_TAPE_FRAMES = 5
_ROLES = Disposition.forced | Disposition.comment | Disposition.hearing_impaired | Disposition.visual_impaired


def list_parts(path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
    """Lists what a file holds, or raises `Unreadable`.

    With `in_full` it reads every packet, for digests and for tracks that start late; otherwise only the headers.
    """
    try:
        with (open_container if in_full else open_headers)(path) as container, path.open("rb") as file:
            raw = RawFile(file, in_full, on_progress)
            parts = raw.limited(_parts(path, container, raw))
    except (OSError, av.FFmpegError) as error:
        raise Unreadable(str(error.strerror)) from error
    return Parts(tuple(tidied(parts)), in_full)


def _parts(path: Path, container: InputContainer, raw: RawFile) -> Iterator[Part]:
    main, form = picture_stream(container), container.format.name.partition(",")[0]
    mp4 = Mp4(raw) if form == "mov" else None
    chapters = shown_chapters(container)
    layout = {each.index for each in container.streams if mp4 and is_layout(each, mp4, bool(chapters))}
    picture = MainPicture(main, bool(mp4 and mp4.has_alpha))
    tracks = [Track(stream) for stream in container.streams if stream.index != main.index]
    reading = Reading(container, picture, tracks, raw.on_progress) if raw.in_full else None
    tracks = [track for track in tracks if track.stream.index not in layout and (track.count or not reading)]

    yield from picture.parts()
    if not reading and picture.carried.tape:
        yield from _first_on_tape(container, main, picture.carried.tape)
    numbers: Counter[PartKind] = Counter()
    for track in tracks:
        numbers[track.kind] += 1
        yield from track.parts(numbers[track.kind], reading.origin if reading else None)
    yield from chapters
    tags = [part for key, text in container.metadata.items() for part in tag_parts(key, text)]
    for stream in (main, *(track.stream for track in tracks)):
        tags += track_tags(stream, container, bool(mp4 and stream.id in mp4.unspoken))
    for index in sorted(layout):
        for key in ("timecode", "reel_name"):
            tags += tag_parts(key, container.streams[index].metadata.get(key, ""))

    # The first frame tells these in a form that is the same in every container.
    told = {part.name for part in picture.settings if not part.is_carried} | ({"chpl"} if chapters else set())
    others = list(islice(chain(tags, structure_parts(container, raw, mp4, form)), MOST_PARTS))
    yield from (part for part in others if len(others) == MOST_PARTS or part.name not in told)
    if reading:
        if mp4:
            yield from unplayed_parts(path, raw, mp4.media, reading.played, reading.run_up, layout)
        else:
            yield from _unread(path, container, raw, reading, form)


def structure_parts(container: InputContainer, raw: RawFile, mp4: Mp4 | None, form: str) -> Iterator[Part]:
    if mp4:
        yield from mp4.parts
    elif form == "matroska":
        owners = [container.metadata, *(stream.metadata for stream in container.streams)]
        owners += [chapter["metadata"] for chapter in container.chapters()]
        yield from matroska_parts(raw, {printable(text) for tags in owners for text in tags.values()})
        tracks = [each for each in container.streams if kind_of(each) != PartKind.ATTACHMENT]
        if len(track_types(raw)) > len(tracks):  # FFmpeg skips a track whose type it does not know
            yield raw.unknown(Message("a track of an unknown type"), (0, raw.size))
    elif form == "avi":
        yield from riff_parts(raw, 0, raw.size)
    elif form == "mpegts" and raw.in_full:
        yield from transport_parts(raw, {stream.id for stream in container.streams})


def _unread(path: Path, container: InputContainer, raw: RawFile, reading: Reading, form: str) -> Iterator[Part]:
    """What the packets left out, in a file that is not MP4."""
    if form in ("mpeg", "flv") and count_all_streams(path) > len(container.streams):
        yield raw.unknown(Message("tracks that start late"), (0, raw.size))
    if reading.is_broken:
        yield from raw.unless_blank(TRAILER, reading.end, raw.size)
    if form not in ("matroska", "avi", "mpegts"):
        yield from unshown_parts(raw, form, reading)


def _first_on_tape(container: InputContainer, main: Stream, tape: Tape) -> Iterator[Part]:
    with suppress(av.FFmpegError, IndexError):
        for packet in islice(container.demux(main), _TAPE_FRAMES):
            tape.add(read_packs(bytes(packet)))
            if tape.has_date:
                break
    return (part._replace(is_carried=True) for part in tape.parts())


def is_layout(stream: Stream, mp4: Mp4, has_chapters: bool) -> bool:
    """Whether an MP4 track holds only what is listed elsewhere: chapter titles, one timecode or streaming hints."""
    if stream.type not in ("data", "subtitle"):
        return False
    is_timecode = "timecode" in stream.metadata and stream.frames <= 1
    return is_timecode or stream.id in mp4.hint_tracks or (has_chapters and stream.id in mp4.chapter_tracks)


def track_tags(stream: Stream, container: InputContainer, is_unspoken: bool) -> Iterator[Part]:
    kind = kind_of(stream)
    # Many muxers say English when they were not told, so that means something only where there is a choice.
    is_choice = kind == PartKind.SUBTITLES or (kind == PartKind.SOUND and len(container.streams.audio) > 1)
    for key, text in stream.metadata.items():
        is_default = key.lower() == "language" and (is_unspoken or (text == "eng" and not is_choice))
        if not is_default and key.lower() not in ("filename", "mimetype"):
            yield from tag_parts(key, text, kind)
    for role in Disposition(stream.disposition & _ROLES):
        yield from tag_parts("role", role.name or "", kind)
