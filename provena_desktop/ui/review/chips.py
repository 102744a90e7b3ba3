"""What is worth saying of a lane, in a word or two."""

from typing import NamedTuple

from PySide6.QtCore import QCoreApplication

from provena_desktop.model import spans
from provena_desktop.model.files import File, Status
from provena_desktop.model.groups import Group, Lane, Role, Tier
from provena_desktop.model.match import Change, Kind, all_changes, in_order
from provena_desktop.model.place_names import surroundings_by_name
from provena_desktop.model.rules.keeper_rules import KEEPER_RULES, PROTECTED, SOUND, KeeperRule, with_fixed_rules
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.spans import Span
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words

translate = QCoreApplication.translate

_MOST_RIVALS = 10


class Chip(NamedTuple):
    """A short label on a lane, which may be a warning."""

    text: str
    warns: bool = False


def chips_of(ranking: Ranking, group: Group, lane: Lane, unique: list[Span]) -> list[Chip]:
    file, facts = lane.file, lane.content.facts
    own_seconds = translate("chips", "{0} found nowhere else").format(figures.duration(spans.total(unique)))
    warnings = [
        (unique and group.tier is not Tier.SIMILAR, own_seconds),
        (lane.matches[0].b.own_sound, translate("chips", "Sound of its own")),
        (facts.damaged, translate("chips", "Damaged")),
        (file.status is not Status.OK, words.status(file.status)),
    ]
    notes = [
        (file.protected, translate("chips", "Protected")),
        (surroundings_by_name(file.name).is_proxy, translate("chips", "Editor's proxy")),
        (file.other_names, translate("chips", "Hard link")),
        (lane.role is Role.CONTEXT, translate("chips", "Reviewed in another group")),
        (lane.role is Role.OVERLAP, translate("chips", "Shares a part")),
        (facts.hdr, "HDR"),
    ]
    return [
        *(Chip(text, warns=True) for applies, text in warnings if applies),
        *map(Chip, _merits(ranking, group) if lane.role is Role.ANCHOR else changes_of(lane)),
        *(Chip(text) for applies, text in notes if applies),
    ]


def mark_chips(library: OpenLibrary, file: File) -> list[Chip]:
    mark, held = library.marks.get(file.id), library.outlook.held.get(file.id)
    if held and held.losses:
        return [Chip(translate("chips", "Stays unless you confirm a loss"), warns=True)]
    return [Chip(translate("chips", "Suggested mark"))] if mark and not mark.by_hand else []


def _merits(ranking: Ranking, group: Group) -> list[str]:
    """The rules by which the anchor beats its copies."""
    anchor = group.anchor
    rules: set[KeeperRule] = {SOUND} if anchor.content.facts.audible else set()
    for lane in group.members[1:_MOST_RIVALS] if group.tier in (Tier.EXACT, Tier.COPIES) else ():
        winner, rule = ranking.verdict(anchor.file, lane.file, lane.matches) or (None, PROTECTED)
        if winner is anchor.file and rule is not PROTECTED:
            rules.add(rule)
    return [words.keeper_rule(rule) for rule in with_fixed_rules(KEEPER_RULES) if rule in rules]


def changes_of(lane: Lane) -> list[str]:
    if lane.kind is Kind.EXACT:
        return [translate("chips", "Exact copy")]
    if lane.kind is Kind.SIMILAR:
        return [translate("chips", "Similar, not a confirmed copy")]
    changes = in_order(all_changes(lane.matches))
    speed = translate("chips", "Speed ×{0}").format(f"{lane.matches[0].speed:.3g}")
    parts = [translate("chips", "{0} parts").format(len(lane.matches))] if len(lane.matches) > 1 else []
    return [speed if change is Change.SPEED else words.change(change) for change in changes] + parts
