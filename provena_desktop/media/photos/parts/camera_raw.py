"""The parts of a camera's raw file. Makers hide too much in one for anything but all of its bytes to stand for it."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from provena_desktop.media.parts.raw import RawFile
from provena_desktop.media.photos.parts.exif import Tags
from provena_desktop.media.photos.structure.camera_raw import tag_blocks
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import PLACE, Form, Part, PartKind
from provena_desktop.model.rules.tag_parts import named_parts


def raw_parts(raw: RawFile) -> Iterator[Part]:
    yield raw.unknown(Message("raw sensor data"), (0, raw.size), kind=PartKind.DATA)
    blocks: dict[str, BinaryIO] = {name: io.BytesIO(data) for name, data in tag_blocks(raw).items()}
    for name, file in (blocks or {"": raw.file}).items():
        with suppress(ValueError, struct.error):
            tags = Tags(RawFile(file, False, raw.on_progress))
            parts = named_parts(PLACE, tags.place(tags.first)) if name == "CMT4" else tags.parts()
            yield from (part for part in parts if part.form == Form.TEXT)
