"""A vision model's advice on a pair of videos. It never changes a match or a mark."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.inventory import ContentPair


class Answer(StrEnum):
    SAME_RECORDING = "same recording"
    SAME_SCENE = "same scene"
    DIFFERENT = "different"


class Opinion(NamedTuple):
    model: str
    prompt: int
    """The prompt's version."""
    answer: Answer
    reason: str


Opinions = Mapping[ContentPair, Opinion]
