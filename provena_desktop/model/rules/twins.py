"""The rules for a file that goes for another with the same bytes, whatever its type."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from provena_desktop.model.messages import Message
from provena_desktop.model.places.surroundings import Fleeting, FleetingPlace, Surroundings, why_less_lasting
from provena_desktop.model.rules.loss_kinds import LASTING_PLACE, PLACE
from provena_desktop.model.rules.losses import Loss

# Places that are copied along with the folder that holds them. A bin is left out, as it is there to be emptied.
_PART_OF_A_TREE = frozenset(
    {Fleeting.HIDDEN, Fleeting.CACHE, Fleeting.TEMPORARY, Fleeting.SNAPSHOT, Fleeting.PERHAPS_BIN}
)


class Tie(NamedTuple):
    """Files that must go too, if one is to go without a loss."""

    others: frozenset[Path]
    loss: Loss
    is_binding: bool = True
    """Whether they go and come back as one. If not, the others only have to follow in the same batch."""


def of_place(why: str) -> Loss:
    return Loss(PLACE, part=why, key=str(why))


def of_lasting(keeper: Path, kept: Surroundings, path: Path, own: Surroundings, folder: Path | None) -> list[Loss]:
    """The keeper's place, if it is less lasting. A tree's own cache or hidden file is matched by its twin's."""

    def is_matched(place: FleetingPlace) -> bool:
        return any(_mirrors(place, keeper, each, path, folder) for each in own.places if each.kind is place.kind)

    unmatched = Surroundings().within(*(place for place in kept.places if place in own.places or not is_matched(place)))
    why = why_less_lasting(unmatched, own)
    return [Loss(LASTING_PLACE, part=Message("that lies in {0}", why), key=str(why))] if why else []


def _mirrors(its: FleetingPlace, keeper: Path, own: FleetingPlace, path: Path, folder: Path | None) -> bool:
    if its.kind is Fleeting.SEGMENTS:
        return True
    is_below = folder is not None and own.path.startswith(folder.as_posix() + "/")
    has_its_name = PurePosixPath(its.path).name == PurePosixPath(own.path).name
    has_its_path = keeper.as_posix().removeprefix(its.path) == path.as_posix().removeprefix(own.path)
    if its.kind is Fleeting.BUNDLE:
        return has_its_path
    if its.kind is Fleeting.HIDDEN and its.path == keeper.as_posix():
        return has_its_path  # both names start with a dot
    return its.kind in _PART_OF_A_TREE and is_below and has_its_name and has_its_path


def settle(
    ties: Mapping[Path, Sequence[Tie]],
    free: Set[Path],
    is_accepted: Callable[[Path, Loss], bool],
    stays: Callable[[Path], bool],
) -> dict[Path, list[Loss]]:
    """The losses of the ties that break, when only the `free` files can go. `stays` tells of any other file."""
    leaving = set(free)
    while True:
        every = {tie.others for own in ties.values() for tie in own}
        broken = {others for others in every if any(map(stays, others - leaving))}
        lost = {path: [tie.loss for tie in own if tie.others in broken] for path, own in ties.items()}
        if not (held := {path for path in leaving if not all(is_accepted(path, loss) for loss in lost[path])}):
            return lost
        leaving -= held


def bind(ties: Mapping[Path, Sequence[Tie]], leaving: Iterable[Path]) -> dict[Path, Path]:
    """For each leaving file that is bound to another, the one that stands for them all."""
    heads = {path: path for path in leaving}

    def head_of(path: Path) -> Path:
        while heads[path] != path:
            heads[path] = heads[heads[path]]
            path = heads[path]
        return path

    joined: dict[frozenset[Path], list[Path]] = {}
    for path in list(heads):
        for tie in (tie for tie in ties[path] if tie.is_binding):
            if tie.others not in joined:
                joined[tie.others] = [other for other in tie.others if other in heads]
            joined[tie.others].append(path)
    for members in joined.values():
        for member in members:
            first, second = sorted((head_of(member), head_of(members[0])))
            heads[second] = first
    found = {path: head_of(path) for path in heads}
    bound = {head for path, head in found.items() if head != path}
    return {path: head for path, head in found.items() if head in bound}
