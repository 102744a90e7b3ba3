"""Reading two matched videos for the evidence that a drop needs. Streams with the same bytes are not decoded."""

from collections.abc import Callable, Sequence
from pathlib import Path

from provena_desktop.kinds.sound_check.compare import compare_sound
from provena_desktop.kinds.video.verify.generation.judge import judge_generation
from provena_desktop.kinds.video.verify.same_streams import find_same_streams
from provena_desktop.model.content import Facts
from provena_desktop.model.match import Match
from provena_desktop.model.proof import Later, Proof, SoundFinding


def prove(
    dropped: Path, kept: Path, matches: Sequence[Match], facts: tuple[Facts, Facts], on_progress: Callable[[], None]
) -> Proof:
    same = find_same_streams(dropped, kept, matches, on_progress)
    later = Later.NEITHER if same.pictures else judge_generation(dropped, kept, matches, *facts, on_progress)
    return Proof(same, later, SoundFinding() if same.sound else compare_sound(dropped, kept, matches, on_progress))
