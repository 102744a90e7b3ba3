"""What worker processes do with candidates."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from provena_desktop.fingerprint.fingerprint import Fingerprint, Packed
from provena_desktop.library.workers import beat
from provena_desktop.matching.compare import compare
from provena_desktop.matching.crowd import Choice
from provena_desktop.matching.subject import Subject
from provena_desktop.model.match import Kind, Match
from provena_desktop.model.thresholds import Thresholds
from provena_desktop.model.video import Facts


class Stored(NamedTuple):
    """A video as it is sent to a worker."""

    video: int
    facts: Facts
    packed: Packed


@lru_cache(4)  # a long video is asked about again and again
def as_subject(stored: Stored) -> Subject:
    return Subject(stored.video, stored.facts, Fingerprint.unpack(stored.packed))


def compare_chosen(choices: Mapping[int, Choice], stored: Mapping[int, Stored], thresholds: Thresholds) -> list[Match]:
    def against(query: int, targets: Sequence[int]) -> list[Match]:
        found = []
        for target in targets:
            beat()
            found += compare(as_subject(stored[target]), as_subject(stored[query]), thresholds)
        return found

    matches = []
    for query, choice in choices.items():
        in_crowd = against(query, choice.representatives)
        matches += in_crowd + against(query, choice.particular)
        if stored[query].packed.looks and not any(match.kind is Kind.COPY for match in in_crowd):
            matches += [match for match in against(query, choice.scouts) if match.kind is Kind.COPY]
    return matches
