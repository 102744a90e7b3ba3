"""Which parts of a file its keepers do not account for."""

from collections.abc import Sequence

from provena_desktop.model.messages import Message
from provena_desktop.model.parts import CAPTURE_TIME, PIECE_LENGTH, PLACE, Form, Part, PartKind, Parts
from provena_desktop.model.rules.tag_values import is_no_later, is_same_place

# Seconds by which a cue or chapter may move and be the same. Containers round and shift times by a sound packet or
# so; more would hide subtitles whose timing was corrected.
_SAME_SECONDS = 0.05
_TRANSPARENCY = Message("transparency")


def missing_parts(
    dropped: Parts,
    keepers: Sequence[Parts],
    sidecar_tags: Sequence[Part] = (),
    has_same_pictures: bool = False,
    shifts: Sequence[float | None] = (),
) -> list[Part]:
    """The parts of `dropped` that are in no keeper, nor in the tags of the keepers' sidecars.

    The main pictures and the sound that can be decoded are judged elsewhere, but for the pictures' transparency.
    Where only a file's headers were read, a part with no digest is taken for any other of its kind, so the answer is
    then only a hint. `has_same_pictures` says that a keeper has every packet of the pictures, as the source of a
    lossless cut has, and so all that they carry. `shifts` has for each keeper the second at which it shows the first
    picture of `dropped`, or None if it does not simply run on from there.
    """
    held = [part for keeper in keepers for part in keeper.parts]
    held += [part for part in sidecar_tags if part.form != Form.SETTING]
    unread = [part for keeper in keepers if not keeper.is_complete for part in keeper.parts if not part.content]
    named: dict[str, list[Part]] = {}
    for part in held:
        named.setdefault(_label(part), []).append(part)
    cut_from = [
        (part, shift)
        for keeper, shift in zip(keepers, shifts, strict=False)
        if shift is not None
        for part in keeper.parts
        if part.pieces
    ]
    unclaimed = list(held)
    missing = []
    for part in dropped.parts:
        if (part.is_carried and has_same_pictures) or any(_is_cut_from(part, *each) for each in cut_from):
            continue
        if part.form == Form.DECODED:
            if part.has_alpha and not any(_has_alpha_of(keeper, part, dropped) for keeper in keepers):
                missing.append(part._replace(name=_TRANSPARENCY))
        elif not part.content and not dropped.is_complete:
            if not _claim(part, unclaimed):
                missing.append(part)
        elif not any(_holds(each, part, dropped) for each in named.get(_label(part), ())) and not _claim(part, unread):
            missing.append(part)
    return missing


def _label(part: Part) -> str:
    """What a keeper's part must share with it. A track's number or an attachment's place means nothing."""
    return f"{part.kind} {part.name}" if part.kind in (PartKind.TAG, PartKind.UNKNOWN) else part.kind


def _claim(part: Part, others: list[Part]) -> bool:
    """Takes a part of the same sort out of `others`, so that one track does not stand for two."""
    for other in others:
        if other.form != Form.DECODED and _label(other) == _label(part):
            others.remove(other)
            return True
    return False


def _holds(kept: Part, part: Part, dropped: Parts) -> bool:
    if kept.form != part.form or not part.content:
        return False
    if part.name == CAPTURE_TIME and part.kind == PartKind.TAG:
        return is_no_later(kept.content, part.content) and not _corrects(part, kept, dropped)
    if part.name == PLACE and part.kind == PartKind.TAG:
        return is_same_place(kept.content, part.content)
    if part.pieces and not part.times:
        return _pieces(part) <= _pieces(kept)
    return (
        kept.content == part.content
        and len(kept.times) == len(part.times)
        and all(abs(ours - theirs) <= _SAME_SECONDS for ours, theirs in zip(kept.times, part.times, strict=True))
    )


def _pieces(part: Part) -> set[str]:
    return {part.pieces[at : at + PIECE_LENGTH] for at in range(0, len(part.pieces), PIECE_LENGTH)}


def _is_cut_from(part: Part, kept: Part, shift: float) -> bool:
    """Whether the cues or chapters are a run of the keeper's, at the same moments of the footage."""
    if not part.pieces or not part.times or part.kind != kept.kind:
        return False
    times_each = len(part.times) * PIECE_LENGTH // len(part.pieces)
    for at in range(0, len(kept.pieces), PIECE_LENGTH):
        if kept.pieces.startswith(part.pieces, at):
            pairs = zip(part.times, kept.times[at // PIECE_LENGTH * times_each :], strict=False)
            if all(abs(max(0.0, theirs - shift) - ours) <= _SAME_SECONDS for ours, theirs in pairs):
                return True
    return False


def _corrects(date: Part, earlier: Part, dropped: Parts) -> bool:
    """Whether the file has the keeper's date too, and names a later day besides, as when a wrong clock is put right."""
    return earlier.content[:10] != date.content[:10] and earlier in dropped.parts and not _is_same_time(earlier, date)


def _is_same_time(one: Part, other: Part) -> bool:
    return is_no_later(other.content, one.content) or one.content.startswith(other.content)


def _has_alpha_of(keeper: Parts, picture: Part, dropped: Parts) -> bool:
    """Nothing compares two alpha channels, and the keeper's may be opaque, so only the same bytes are proof."""
    is_hint = not (keeper.is_complete and dropped.is_complete)
    return any(part.has_alpha and (is_hint or part.content == picture.content) for part in keeper.parts)
