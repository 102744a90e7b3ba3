"""Putting together the list of a recording's parts."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Stream

from provena_desktop.media.container import open_container
from provena_desktop.media.parts.chapters import shown_chapters
from provena_desktop.media.parts.listing import is_layout, structure_parts, track_tags
from provena_desktop.media.parts.mp4 import Mp4
from provena_desktop.media.parts.others import unshown_parts
from provena_desktop.media.parts.others.asf import asf_texts
from provena_desktop.media.parts.packets import Reading
from provena_desktop.media.parts.raw import MOST_PARTS, TRAILER, Range, RawFile
from provena_desktop.media.parts.tracks import Track, kind_of
from provena_desktop.media.parts.unplayed import unplayed_parts
from provena_desktop.media.recordings.parts.chunks import CHUNKED, chunk_parts
from provena_desktop.media.recordings.parts.end_tags import end_tags
from provena_desktop.media.recordings.parts.frames import is_one_flac_frame, outside_mpeg_frames
from provena_desktop.media.recordings.parts.id3 import id3_end, id3_parts
from provena_desktop.media.recordings.parts.names import cover_description, renamed
from provena_desktop.media.recordings.parts.xiph import flac_parts, ogg_parts
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind, Parts
from provena_desktop.model.rules.tag_parts import tag_parts, tidied

# The formats whose tags, cover art and chapters are read here and not by FFmpeg.
_READ_HERE = CHUNKED | {"mp3", "aac", "flac", "ogg", "wv", "ape"}
_UNLISTED = Message("data of a format whose parts cannot be listed")
_BETWEEN_FRAMES = Message("data among the sound")
# Tags that may follow each other at the start of a file. Any further one counts by its bytes.
_MOST_ID3_TAGS = 8


def list_parts(path: Path, in_full: bool, on_progress: Callable[[], None]) -> Parts:
    """Lists what a recording holds, or raises `Unreadable`. With `in_full` it accounts for every byte."""
    try:
        with open_container(path) as container, path.open("rb") as file:
            raw = RawFile(file, in_full, on_progress)
            parts = raw.limited(each for part in _parts(path, container, raw) for each in renamed(part))
    except (OSError, av.FFmpegError) as error:
        raise Unreadable(str(error.strerror)) from error
    return Parts(tuple(tidied(parts)), in_full)


def _parts(path: Path, container: InputContainer, raw: RawFile) -> Iterator[Part]:
    form = container.format.name.partition(",")[0]
    mp4 = Mp4(raw) if form == "mov" else None
    chapters = [] if form in _READ_HERE else shown_chapters(container)
    layout = {each.index for each in container.streams if mp4 and is_layout(each, mp4, bool(chapters))}
    tracks = [Track(each) for each in container.streams if form not in _READ_HERE or not _is_cover(each)]
    is_read = raw.in_full and form not in CHUNKED | {"mp3", "aac"}
    reading = Reading(container, None, tracks, raw.on_progress) if is_read else None
    tracks = [track for track in tracks if track.stream.index not in layout and (track.count or not reading)]

    numbers: Counter[PartKind] = Counter()
    for track in tracks:
        numbers[track.kind] += 1
        yield from track.parts(numbers[track.kind], 0.0 if raw.in_full else None)
        yield from _channel_layout(track.stream)
    yield from chapters
    if form not in _READ_HERE:
        yield from (part for key, text in container.metadata.items() for part in tag_parts(key, text))
        for track in tracks:
            yield from _tags_of(track.stream, container, bool(mp4 and track.stream.id in mp4.unspoken))
    if form in ("mov", "matroska"):
        yield from (part for part in structure_parts(container, raw, mp4, form) if part.name != "chpl" or not chapters)
    elif form == "asf":
        yield from (part for key, text in asf_texts(raw) for part in tag_parts(key, text))
    elif form == "ogg":
        yield from ogg_parts(raw)
    else:
        yield from _between_tags(raw, form, reading)
    if reading and mp4:
        yield from unplayed_parts(path, raw, mp4.media, reading.played, 0.0, layout)
    elif reading and form in ("asf", "ogg"):
        yield from unshown_parts(raw, form, reading)
    if reading and reading.is_broken:
        yield from raw.unless_blank(TRAILER, reading.end, raw.size)


def _is_cover(stream: Stream) -> bool:
    return stream.type == "video" and kind_of(stream) is PartKind.ATTACHMENT


def _channel_layout(stream: Stream) -> Iterator[Part]:
    """Which loudspeaker each channel is for, where that is not plain."""
    if isinstance(codec := stream.codec_context, av.AudioCodecContext) and codec.channels > 2:
        layout = codec.layout.name.removesuffix("(side)")
        yield Part(PartKind.TAG, Message("channel layout"), layout, Form.SETTING, layout)


def _tags_of(stream: Stream, container: InputContainer, is_unspoken: bool) -> Iterator[Part]:
    """The tags of a recording's one sound track are those of the file, where other formats keep them."""
    if _is_cover(stream):
        yield from cover_description(stream.metadata.get("title", ""))
    elif stream.type != "audio" or len(container.streams.audio) > 1:
        yield from track_tags(stream, container, is_unspoken)
    else:
        for key, text in stream.metadata.items():
            is_default = key.lower() == "language" and (is_unspoken or text == "eng")
            if not is_default and tag_parts(key, text, PartKind.SOUND):
                yield from tag_parts(key, text)


def _between_tags(raw: RawFile, form: str, reading: Reading | None) -> Iterator[Part]:
    """The parts of a file that may have tags put before and after it."""
    start, parts = 0, list[Part]()
    for _ in range(_MOST_ID3_TAGS):
        if (end := id3_end(raw, start)) > start:
            parts += raw.limited(id3_parts(raw, start, end))
            start = end
    if form == "flac":
        blocks, start = flac_parts(raw, start)
        parts += blocks
    last, end = end_tags(raw, start, parts)
    yield from (*parts, *last)
    if form in CHUNKED:
        yield from chunk_parts(raw, form, start, end)
    elif form in ("mp3", "aac"):
        yield from _unless_blank(raw, outside_mpeg_frames(raw, start, end)) if raw.in_full else ()
    elif form == "flac" and reading:
        yield from _unless_blank(raw, reading.played.gaps(raw, [(start, end)]))
        if not is_one_flac_frame(raw, reading.last_start, end):
            yield raw.unknown(TRAILER, (min(reading.last_start, end), end))
    elif reading:  # WavPack and Monkey's Audio, for two, may hold all the chunks of the WAV that they were made from
        yield raw.unknown(_UNLISTED, (start, end))


def _unless_blank(raw: RawFile, ranges: Iterator[Range]) -> Iterator[Part]:
    if filled := list(islice((each for each in ranges if not raw.is_blank(*each)), MOST_PARTS)):
        yield raw.joined(_BETWEEN_FRAMES, filled if len(filled) < MOST_PARTS else [(0, raw.size)])
