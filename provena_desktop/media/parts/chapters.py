"""Chapters as one part, which is the same whichever container holds them."""

import hashlib
import json
from collections.abc import Mapping, Sequence

from av.container import InputContainer

from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Form, Part, PartKind, piece

Chapter = tuple[float, Mapping[str, str]]
"""The second at which it starts, and its tags."""


def shown_chapters(container: InputContainer) -> list[Part]:
    every = container.chapters()
    return chapter_parts([(float(each["start"] * (each["time_base"] or 0)), each["metadata"]) for each in every])


def chapter_parts(chapters: Sequence[Chapter]) -> list[Part]:
    if not chapters:
        return []
    tags = [sorted((key.lower(), text) for key, text in each.items() if text) for _, each in chapters]
    times = tuple(round(max(0.0, start), 3) for start, _ in chapters)
    digest = hashlib.sha256(json.dumps(tags).encode()).hexdigest()
    pieces = "".join(piece(json.dumps(each).encode()) for each in tags)
    return [Part(PartKind.CHAPTERS, Message("chapters"), str(len(chapters)), Form.BYTES, digest, times, pieces=pieces)]
