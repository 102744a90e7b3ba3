"""A vision model's advice on a pair of contents. It never changes a match or a mark."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from provena_desktop.model.inventory import ContentPair


class Answer(StrEnum):
    """How a vision model says that two contents are related."""

    SAME_RECORDING = "same recording"
    SAME_SCENE = "same scene"
    DIFFERENT = "different"


class Opinion(NamedTuple):
    """One model's answer on one pair, with its reason."""

    model: str
    prompt: int
    """The prompt's version."""
    answer: Answer
    reason: str


Opinions = Mapping[ContentPair, Opinion]
