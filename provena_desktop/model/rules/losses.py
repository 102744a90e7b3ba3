"""Safety rule 2: what would be lost with a file, given the files that stay."""

from collections.abc import Container, Sequence, Set
from itertools import repeat
from operator import and_
from typing import NamedTuple

from provena_desktop.model import spans
from provena_desktop.model.files import File
from provena_desktop.model.framing import WHOLE, Rect
from provena_desktop.model.inventory import Inventory, uncovered
from provena_desktop.model.match import Change, Kind, Match
from provena_desktop.model.messages import Message
from provena_desktop.model.parts import Part, PartKind
from provena_desktop.model.places.projects import why_used
from provena_desktop.model.places.surroundings import Companion, split_companions, why_less_lasting
from provena_desktop.model.proof import Later, Proof
from provena_desktop.model.rules.dossier import Dossier, Pair
from provena_desktop.model.rules.loss_kinds import (
    COMPANION,
    DIFFERENCE,
    FOOTAGE,
    LASTING_PLACE,
    PART,
    PICTURE,
    PLACE,
    RECORDING,
    SECONDS,
    SOUND,
    SUBTITLES,
    TAG,
    LossKind,
    Sides,
    kinds_at_stake,
)
from provena_desktop.model.rules.missing_parts import missing_parts
from provena_desktop.model.spans import Span

NO_TIME = Span(0.0, 0.0)
_BEST_CASE = Proof(later=Later.DROPPED)

# By how many seconds, and what share of the frame, a loss may reach past an accepted one. Both allow for rounding only.
_SAME_TIME, _SAME_EDGE = 0.05, 0.005

Copies = Sequence[tuple[File, Sequence[Match]]]
"""Files that stay, each with its matches, seen from the file that is dropped."""


class Loss(NamedTuple):
    """Something that would go with a dropped file: a kind, and when, where or in which part of the file it lies."""

    what: LossKind
    span: Span = NO_TIME
    """In the dropped file. Empty for what has no time, and if the file could not be decoded."""
    area: Rect = WHOLE
    part: str = ""
    """Names the track, tag or other part, if the loss is of one."""
    key: str = ""
    """Tells this loss from others of its kind, such as the same tag with other words in it."""

    def is_within(self, confirmed: Sequence["Loss"]) -> bool:
        """Whether the user accepted this very loss, or the loss of all the footage that it lies in."""
        same = [loss for loss in confirmed if (loss.what, loss.key) == (self.what, self.key)]
        if not self.span.seconds:
            return any(not loss.span.seconds and _encloses(loss.area, self.area) for loss in same)
        same += [loss for loss in confirmed if loss.what in SECONDS]
        covering = (loss.span.widened(_SAME_TIME) for loss in same if _encloses(loss.area, self.area))
        return not spans.subtract([self.span], covering)


class Mate(NamedTuple):
    """A file of the same shot as a dropped one, which must go too if the set is not to be left broken."""

    file: File
    holders: Sequence[File]
    """Its copies in the keepers' sets."""
    loss: Loss
    """Of the dropped file, if this one stays."""

    def goes(self, leaving: Container[int]) -> bool:
        return self.file.id in leaving and any(holder.id not in leaving for holder in self.holders)


def _encloses(outer: Rect, inner: Rect) -> bool:
    return all(abs(edge - own) <= _SAME_EDGE for edge, own in zip(outer.clipped(inner), inner, strict=True))


def find_losses(dossier: Dossier, file: File, staying: Copies, is_users_choice: bool = True) -> list[Loss]:
    """All that `file` has and the `staying` files are not shown to have. Raises `Pending` or `Refusal`."""
    places = _of_place(dossier, file, staying)
    if not staying or _has_exact_copy(staying):
        return _of_pictures(dossier.inventory, file, staying) + places
    own, kept, proofs = dossier.evidence([Pair(file, *copy) for copy in staying])
    pictures = _of_pictures(dossier.inventory, file, staying, proofs, is_users_choice)
    gone = [loss.span for loss in pictures if loss.what in SECONDS]
    tags = [tag for keeper, _ in staying for tag in dossier.sources.sidecar_tags(keeper)]
    missing = missing_parts(
        own,
        kept,
        tags,
        has_same_pictures=any(proof.same.pictures for proof in proofs),
        shifts=[_shift(matches) for _, matches in staying],
    )
    return [*pictures, *_of_sound(proofs, gone), *map(_of_part, missing), *places]


def _shift(matches: Sequence[Match]) -> float | None:
    """The seconds that the keeper's clock is ahead, if that is the same all through."""
    return matches[0].shift if len(matches) == 1 and Change.SPEED not in matches[0].changes else None


def evident_losses(dossier: Dossier, file: File, staying: Copies) -> list[Loss]:
    """Those that show without reading either file. `find_losses` finds these too."""
    return _of_pictures(dossier.inventory, file, staying) + _of_place(dossier, file, staying)


def _has_exact_copy(staying: Copies) -> bool:
    return any(matches[0].kind is Kind.EXACT for _, matches in staying)


def _of_pictures(
    inventory: Inventory, file: File, staying: Copies, proofs: Sequence[Proof] = (), is_users_choice: bool = True
) -> list[Loss]:
    content = inventory.content_of(file)
    if _has_exact_copy(staying):
        return []
    unheld = RECORDING if content.facts.is_recording else PICTURE if content.facts.is_timeless else FOOTAGE
    if not staying:
        return [Loss(unheld, Span(0.0, content.facts.seconds))]
    proven = [
        (Sides(match, content.facts, inventory.content_of(kept).facts, _later(proof), is_users_choice), proof)
        for (kept, matches), proof in zip(staying, proofs or repeat(_BEST_CASE), strict=False)
        for match in matches
    ]
    if content.facts.is_timeless:
        # One keeper must hold all of it: a sharp crop and a small whole do not add up to the picture.
        return min((_of_one_picture(inventory, *each) for each in proven), key=len)
    sides = [each for each, _ in proven]
    matches = [each.match for each in sides]
    losses = [Loss(unheld, span) for span in uncovered(content, (match.a.span for match in matches))]
    for what in kinds_at_stake(content.facts):
        verdicts = [(each.match.a.span, what.is_lost(each)) for each in sides if what.is_lost]
        if at_stake := [span for span, is_lost in verdicts if is_lost]:
            saved = [span for span, is_lost in verdicts if not is_lost]
            # With nothing saved, blank seconds and slack must not excuse a file that is all of those.
            unsaved = spans.intersect(uncovered(content, saved), at_stake) or ([] if saved else spans.merge(at_stake))
            losses += [Loss(what, span) for span in unsaved]
    for kept in sorted({match.b.content for match in matches}):
        for difference in inventory.differences.get((content.id, kept), ()):
            if spans.subtract([difference.span], _undisputed(inventory, matches)):
                losses.append(Loss(DIFFERENCE, difference.span, difference.area))
    return losses


def _later(proof: Proof) -> Later:
    return Later.DROPPED if proof.has_same_streams else proof.generation


def _of_one_picture(inventory: Inventory, sides: Sides, proof: Proof) -> list[Loss]:
    pair = sides.match.a.content, sides.match.b.content
    differences = dict.fromkeys((*(proof.differences or ()), *inventory.differences.get(pair, ())))
    return [
        *(Loss(what) for what in kinds_at_stake(sides.dropped) if what.is_lost and what.is_lost(sides)),
        *(Loss(DIFFERENCE, area=each.area) for each in differences),
    ]


def _of_sound(proofs: Sequence[Proof], gone: Sequence[Span]) -> list[Loss]:
    """The sound that no keeper holds, but for that of the footage that is `gone`, which goes without saying."""
    first, *others = (proof.sound.losses for proof in proofs)
    losses = []
    for why, span in first:
        left = spans.subtract([span], gone)
        for other in others:
            left = spans.intersect(left, (each.span for each in other))
        losses += [Loss(SOUND, part, part=why, key=str(why)) for part in left]
    return losses


def _of_part(part: Part) -> Loss:
    what = {PartKind.SUBTITLES: SUBTITLES, PartKind.TAG: TAG}.get(part.kind, PART)
    return Loss(what, part=Message("{0}: {1}", part.name, part.value) if part.value else part.name, key=part.identity)


def held_mates(dossier: Dossier, file: File, keepers: Sequence[File]) -> list[Mate]:
    """The file's mates that could go with it, since a mate of a keeper holds each."""
    inventory, around = dossier.inventory, dossier.sources.around
    own = {each.path: each for each in around(file).companions if each.is_mate}
    if not own:
        return []
    others = {each.path for keeper in keepers for each in around(keeper).companions if each.is_mate}
    found = []
    for path in sorted(own.keys() - others - {keeper.path for keeper in keepers}):
        if mate := inventory.file_at(path):
            copies = (copy for copy in inventory.copies_of(mate) if copy[0].path in others - {file.path, *own})
            if holders := [copy[0] for copy in copies if not _of_pictures(inventory, mate, [copy])]:
                found.append(Mate(mate, holders, _of_companion(own[path])))
    return found


def of_labels(own: Set[tuple[str, bytes]], kept: Set[tuple[str, bytes]]) -> list[Loss]:
    lost = sorted(own - kept)
    return [Loss(TAG, part=Message("the file manager's {0}", name), key=name + value.hex()) for name, value in lost]


def _of_companion(companion: Companion) -> Loss:
    return Loss(COMPANION, part=companion.path.name, key=companion.role + companion.sha256)


def _of_place(dossier: Dossier, file: File, staying: Copies) -> list[Loss]:
    """A mate that could go too is no loss here. Whoever decides on several files sees to it that it does."""
    own, kept = dossier.sources.around(file), [dossier.sources.around(keeper) for keeper, _ in staying]
    held = {mate.file.path for mate in held_mates(dossier, file, [keeper for keeper, _ in staying])}
    needs = [own.needed_by] if own.needed_by else []
    # A playlist beside the file has been named already.
    users = [each for each in own.used_by if Message("the playlist {0} needs it", each.name) not in needs]
    is_copy = (matches[0].kind is Kind.EXACT for _, matches in staying)
    if own.is_proxy and not any(map(and_, is_copy, (each.is_proxy for each in kept))):
        needs.append(Message("it is an editor's proxy"))
    fleeting = dict.fromkeys(filter(None, (why_less_lasting(each, own) for each in kept)))
    return [
        *of_labels(own.labels, {label for each in kept for label in each.labels}),
        *(_of_companion(each) for each in split_companions(own, kept)[1] if each.path not in held),
        *(Loss(PLACE, part=why, key=str(why)) for why in needs),
        *(Loss(PLACE, part=why_used(each), key=ascii(str(each))) for each in users),
        *(Loss(LASTING_PLACE, part=Message("that lies in {0}", place), key=str(place)) for place in fleeting),
    ]


def _undisputed(inventory: Inventory, matches: Sequence[Match]) -> list[Span]:
    """The matched seconds in which some file that stays is not known to differ."""
    return [
        span
        for match in matches
        for known in [inventory.differences.get((match.a.content, match.b.content), ())]
        for span in spans.subtract([match.a.span], (difference.span for difference in known))
    ]
