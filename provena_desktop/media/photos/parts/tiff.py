"""The parts of a TIFF."""

import hashlib
from collections.abc import Iterator

from PIL import Image

from provena_desktop.media.parts.raw import MOST_PARTS, RawFile
from provena_desktop.media.photos.parts.exif import Tags
from provena_desktop.media.photos.parts.names import CMYK, EXTRA_CHANNELS, FINE_LEVELS, TRANSPARENCY, UNUSED
from provena_desktop.media.photos.structure.tiff import (
    BITS,
    MODES,
    PHOTOMETRIC,
    PIXELS,
    SAMPLES,
    SUB_DIRECTORIES,
    Directory,
)
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind


def tiff_parts(raw: RawFile) -> Iterator[Part]:
    tags = Tags(raw)
    tiff, first = tags.tiff, tags.first
    yield from tags.parts(SUB_DIRECTORIES)
    mode, has_alpha = MODES[tiff.integer(first, PHOTOMETRIC)], tiff.has_alpha(first)
    if mode == "CMYK":
        yield CMYK
    if has_alpha:
        yield TRANSPARENCY
    if tiff.integer(first, BITS) > 8:
        yield FINE_LEVELS
    pixels = tags.note_pixels(first)
    if tiff.integer(first, SAMPLES) > Image.getmodebands(mode) + has_alpha:
        yield raw.joined(EXTRA_CHANNELS, pixels, PartKind.DATA)
    if pages := _further_pages(tags):
        yield Part(PartKind.DATA, Message("further pages"), str(len(pages)), content=_digest(raw, tags, pages))
    if raw.in_full:
        yield from tags.unused(UNUSED)


def _further_pages(tags: Tags) -> list[Directory]:
    """With the pictures that lie below a page, such as layers and smaller sizes."""
    tiff, found = tags.tiff, {tags.first.start: tags.first}
    waiting = [tags.first]
    for directory in waiting:
        for start in filter(None, (*tiff.integers(directory, SUB_DIRECTORIES), directory.following)):
            if start in found or len(found) > MOST_PARTS:
                raise ValueError("the pages have no end")
            found[start] = tiff.directory(start)
            waiting.append(found[start])
    return waiting[1:]


def _digest(raw: RawFile, tags: Tags, pages: list[Directory]) -> str:
    if not raw.in_full:
        return ""
    digest = hashlib.sha256()
    for page in pages:
        tags.note(page)
        digest.update(raw.joined("", tags.note_pixels(page)).content.encode())
        for tag in sorted(page.entries.keys() - {*PIXELS, SUB_DIRECTORIES}):
            digest.update(b"%d %b" % (tag, tags.value(page, tag)))
    return digest.hexdigest()
