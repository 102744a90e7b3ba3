"""The heading above a group's files, which accounts for every one of them, and what it says of two."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication

from provena_desktop.model.groups import Group, Role, Tier
from provena_desktop.model.match import PLAIN_CHANGES, Kind, Match, Rule, in_order
from provena_desktop.model.spans import Span, intersect, total
from provena_desktop.ui.footage.viewer.track import Piece
from provena_desktop.ui.review.lane_row import LaneRow
from provena_desktop.ui.text import figures, words

translate = QCoreApplication.translate

_OF_A_SERIES = Rule.CAPTURE_DIFFERS, Rule.LIGHT_DIFFERS


def heading_of(group: Group) -> str:
    """`4 files: bay.mp4, 2 copies, 1 that shares a part`. The count comes first, so that it is never cut off."""
    exact = translate("heading", "1 exact copy"), translate("heading", "{0} exact copies")
    copy = translate("heading", "1 copy"), translate("heading", "{0} copies")
    other = translate("heading", "1 other copy"), translate("heading", "{0} other copies")
    similar = translate("heading", "1 look-alike"), translate("heading", "{0} look-alikes")
    part = translate("heading", "1 that shares a part"), translate("heading", "{0} that share a part")
    shot = translate("heading", "1 other shot"), translate("heading", "{0} other shots")
    take = translate("heading", "1 that sounds alike"), translate("heading", "{0} that sound alike")
    sound = translate("heading", "1 that shares its sound"), translate("heading", "{0} that share its sound")
    is_series = any(lane.matches[0].rule in _OF_A_SERIES for lane in group.lanes[1:])
    similar = shot if is_series else take if group.anchor.content.facts.is_recording else similar
    counts: Counter[tuple[str, str]] = Counter()
    for lane in group.lanes[1:]:
        if lane.kind is Kind.SOUND:
            counts[sound] += 1
        elif lane.role is Role.OVERLAP or group.tier is Tier.OVERLAPS:
            counts[part] += 1
        else:
            counts[{Kind.EXACT: exact, Kind.COPY: other if exact in counts else copy}.get(lane.kind, similar)] += 1
    named = (one if count == 1 else many.format(figures.number(count)) for (one, many), count in counts.items())
    listed = translate("heading", ", ").join([words.name(group.anchor.file), *named])
    return translate("heading", "{0}: {1}").format(figures.files(len(group.lanes)), listed)


def matches_between(a: LaneRow, b: LaneRow) -> Sequence[Match]:
    """Those of kind `copy`, seen from `a`."""
    return a.review.inventory.partners(a.lane.content.id, Kind.COPY).get(b.lane.content.id, ())


def probable_original(a: LaneRow, b: LaneRow) -> str:
    """Which side is probably the original, by the changes that were evidently made to the other."""
    matches = matches_between(a, b)
    a_edits = frozenset(edit for match in matches for edit in match.a.edits)
    b_edits = frozenset(edit for match in matches for edit in match.b.edits)
    a_weight, b_weight = ((len(edits - PLAIN_CHANGES), len(edits)) for edits in (a_edits, b_edits))
    if a_weight == b_weight:
        return ""
    original, copy, edits = ("A", "B", b_edits) if a_weight < b_weight else ("B", "A", a_edits)
    changes = ", ".join(words.change(edit).lower() for edit in in_order(edits))
    return translate("heading", "{0} is probably the original ({1}: {2})").format(original, copy, changes)


def offset_between(a: LaneRow, b: LaneRow, shared: Sequence[Span]) -> str:
    """When one starts by the other's clock. Two cameras that never ran together are placed by the anchor."""

    def placing(row: LaneRow) -> Piece:
        pieces = row.track.only_matched.pieces or row.track.pieces
        return max(pieces, key=lambda piece: (total(intersect([piece.ruler], shared)), piece.ruler.seconds))

    late = round(placing(a).own_time(placing(b).ruler_time(0)), 1)
    after, before = translate("heading", "B starts {0} after A"), translate("heading", "B starts {0} before A")
    when = (after if late > 0 else before).format(figures.tenths(abs(late)))
    length = translate("heading", "{0} shared").format(figures.duration(total(shared))) if shared else ""
    return figures.joined(when if late else translate("heading", "A and B start together"), length)
