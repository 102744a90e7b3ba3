"""What worker processes do with candidates."""

from collections.abc import Mapping, Sequence

from provena_desktop.index.crowd import Choice
from provena_desktop.jobs.workers import beat
from provena_desktop.kinds.steps import compare
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.match import Kind, Match
from provena_desktop.model.thresholds import Thresholds


def compare_chosen(
    choices: Mapping[int, Choice], stored: Mapping[int, Fingerprinted], thresholds: Thresholds
) -> list[Match]:
    """The matches of each content with those chosen for it. Scouts are tried only if no representative is a copy."""

    def against(query: int, targets: Sequence[int]) -> list[Match]:
        found = []
        for target in targets:
            beat()
            found += compare(stored[target], stored[query], thresholds)
        return found

    matches = []
    for query, choice in choices.items():
        in_crowd = against(query, choice.representatives)
        matches += in_crowd + against(query, choice.particular)
        if stored[query].packed.features and not any(match.kind is Kind.COPY for match in in_crowd):
            matches += [match for match in against(query, choice.scouts) if match.kind is Kind.COPY]
    return matches
