"""What is worth saying of a lane, in a word or two, and how that is drawn."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QRectF
from PySide6.QtGui import QPainter

from provena_desktop.model import spans
from provena_desktop.model.files import Decision, File, Mark, Status
from provena_desktop.model.groups import Group, Lane, Role, Tier
from provena_desktop.model.match import PLAIN_CHANGES, Change, Kind, Match, Rule, all_changes, in_order
from provena_desktop.model.places.names import surroundings_by_name
from provena_desktop.model.places.surroundings import Fleeting, Surroundings
from provena_desktop.model.rules.keeper_rules import SOUND
from provena_desktop.model.spans import Span
from provena_desktop.ui import theme
from provena_desktop.ui.state.open_library import OpenLibrary
from provena_desktop.ui.text import figures, words
from provena_desktop.ui.widgets import drawing

translate = QCoreApplication.translate

_PADDING, _GAP = 12, 4


class Chip(NamedTuple):
    """A short label on a lane, which may be a warning."""

    text: str
    warns: bool = False


def chips_of(group: Group, lane: Lane, unique: list[Span]) -> list[Chip]:
    file, facts, place = lane.file, lane.content.facts, _fleeting_place(group, lane.file)
    lanes = group.lanes[1:] if lane.role is Role.ANCHOR else [lane]
    has_inset = any(match.is_inset for each in lanes for match in each.matches)
    own = (
        translate("chips", "{0} seen in full only here") if has_inset else translate("chips", "{0} found nowhere else")
    )
    own_seconds = own.format(figures.duration(spans.total(unique)))
    warnings = [
        (unique and group.tier not in (Tier.SIMILAR, Tier.SOUND), own_seconds),
        (lane.matches[0].b.own_sound and lane.kind is not Kind.SOUND, translate("chips", "Sound of its own")),
        (facts.damaged, translate("chips", "Damaged")),
        (file.status not in (Status.OK, Status.PENDING), words.status(file.status)),
        (place, translate("chips", "In {0}").format(words.said(place))),
    ]
    is_any_silent = any(not (each.content.facts.audible or each.content.is_imported) for each in group.lanes)
    notes = [
        (facts.audible and is_any_silent, words.keeper_rule(SOUND)),
        (surroundings_by_name(file.name).is_proxy, translate("chips", "Editor's proxy")),
        (file.other_names, translate("chips", "Hard link")),
        (lane.role is Role.CONTEXT, translate("chips", "Reviewed in another group")),
        (lane.role is Role.OVERLAP, translate("chips", "Shares a part")),
        (facts.hdr, "HDR"),
        (file.status is Status.PENDING, translate("chips", "Not fingerprinted yet")),
    ]
    return [
        *([Chip(translate("chips", "Protected"))] if file.protected else []),
        *(Chip(text, warns=True) for applies, text in warnings if applies),
        *map(Chip, changes_of(group, lane)),
        *(Chip(text) for applies, text in notes if applies),
    ]


def mark_in_force(library: OpenLibrary, file: File) -> Mark | None:
    """A file may have been marked drop before its folder was protected."""
    mark = library.marks.get(file.id)
    return None if mark and file.protected and mark.decision is Decision.DROP else mark


def mark_chips(library: OpenLibrary, file: File) -> list[Chip]:
    mark, held = mark_in_force(library, file), library.outlook.held.get(file.id)
    if held and held.losses:
        return [Chip(translate("chips", "Stays unless you confirm a loss"), warns=True)]
    return [Chip(translate("chips", "Suggested mark"))] if mark and not mark.by_hand else []


def changes_of(group: Group, lane: Lane) -> list[str]:
    """The changes that were evidently made to this file, and then those whose side is not evident."""
    if lane.role is Role.ANCHOR:
        copies = (each for each in group.lanes[1:] if each.kind is Kind.COPY and each.role is not Role.OVERLAP)
        return _made_to_b([match.swapped for each in copies for match in each.matches if match.a.edits])
    if lane.kind is Kind.EXACT:
        return [translate("chips", "Exact copy")]
    if lane.kind is Kind.SOUND:
        return _sound_shared(lane.matches)
    if lane.via:
        return [translate("chips", "Not lined up"), translate("chips", "Looks like {0}").format(words.name(lane.via))]
    if lane.kind is Kind.SIMILAR:
        return [_likeness(lane.matches[0].rule)]
    placed = frozenset(edit for match in lane.matches for edit in match.a.edits | match.b.edits)
    parts = [translate("chips", "{0} parts").format(len(lane.matches))] if len(lane.matches) > 1 else []
    unplaced = sorted(in_order(all_changes(lane.matches) - placed), key=lambda change: change in PLAIN_CHANGES)
    return [*_made_to_b(lane.matches), *map(_blaming_neither, unplaced), *parts]


def fitted_chips(chips: Sequence[Chip], width: float) -> list[Chip]:
    """Those that fit in `width`, and then one that counts the rest. The first is kept, to be cut short if need be."""
    for count in range(len(chips), 0, -1):
        rest = chips[count:]
        shown = [*chips[:count], *([Chip(f"+{len(rest)}", any(chip.warns for chip in rest))] if rest else [])]
        if count == 1 or sum(_width_of(chip) + _GAP for chip in shown) - _GAP <= width:
            return shown
    return []


def paint_chips(painter: QPainter, area: QRectF, chips: Sequence[Chip]) -> None:
    colours, font, x = theme.colours(), theme.font(0.85), area.left()
    shown = fitted_chips(chips, area.width())
    for place, chip in enumerate(shown, 1):
        room = area.right() - x - sum(_width_of(later) + _GAP for later in shown[place:])
        pill = QRectF(x, area.top(), min(_width_of(chip), room), area.height())
        drawing.box(painter, pill, theme.faded(colours.warning if chip.warns else colours.muted, 0.15), radius=5)
        colour = colours.warning if chip.warns else colours.text
        drawing.text(painter, pill.adjusted(4, 0, -4, 0), chip.text, colour, font, drawing.CENTRE)
        x = pill.right() + _GAP


def paint_chip_lines(painter: QPainter, first: QRectF, chips: Sequence[Chip], lines: int) -> None:
    """As many as fit on the first line, and the rest on those below it."""
    for _ in range(lines - 1):
        ends = accumulate(_width_of(chip) + _GAP for chip in chips)
        count = max(sum(end - _GAP <= first.width() for end in ends), 1)
        paint_chips(painter, first, chips[:count])
        first, chips = first.translated(0, first.height() + 3), chips[count:]
    paint_chips(painter, first, chips)


def _width_of(chip: Chip) -> float:
    return drawing.width_of(chip.text, theme.font(0.85)) + _PADDING


def _made_to_b(matches: Sequence[Match]) -> list[str]:
    made = {edit: match for match in reversed(matches) for edit in match.b.edits}
    speed = translate("chips", "Speed ×{0}")
    return [
        speed.format(f"{made[edit].speed:.3g}") if edit is Change.SPEED else words.change(edit)
        for edit in in_order(frozenset(made))
    ]


def _sound_shared(matches: Sequence[Match]) -> list[str]:
    """The offset is the anchor's time at which the file starts."""
    longest = max(matches, key=lambda match: match.a.span.seconds)
    start = round(longest.time_in_a(0), 1)
    is_live = longest.rule is Rule.SAME_MOMENT
    return [
        translate("chips", "Offset {0}").format(("−" if start < 0 else "+") + figures.tenths(abs(start))),
        translate("chips", "Heard the same moment") if is_live else translate("chips", "The same sound"),
        *([translate("chips", "{0} parts").format(len(matches))] if len(matches) > 1 else []),
    ]


def _likeness(rule: Rule) -> str:
    return {
        Rule.CAPTURE_DIFFERS: translate("chips", "Another shot"),
        Rule.DETAIL_DIFFERS: translate("chips", "Probably another shot"),
        Rule.LIGHT_DIFFERS: translate("chips", "Another exposure"),
        Rule.SOUND_DIFFERS: translate("chips", "Probably another take or mix"),
    }.get(rule, translate("chips", "Similar, not a confirmed copy"))


def _blaming_neither(change: Change) -> str:
    return {
        Change.TRIMMED: translate("chips", "Cuts differ"),
        Change.RESIZED: translate("chips", "Sizes differ"),
        Change.RE_ENCODED: translate("chips", "Encodings differ"),
        Change.MIRRORED: translate("chips", "Mirror images"),
        Change.ROTATED: translate("chips", "Orientations differ"),
        Change.BARS: translate("chips", "Borders differ"),
        Change.CROPPED: translate("chips", "Framing differs"),
        Change.RECOLOURED: translate("chips", "Colours differ"),
        Change.OVERLAY: translate("chips", "Overlays differ"),
        Change.SPEED: translate("chips", "Speeds differ"),
        Change.FRAME_RATE: translate("chips", "Frame rates differ"),
        Change.STRAIGHTENED: translate("chips", "Angles differ"),
        Change.RETOUCHED: translate("chips", "One is retouched"),
        Change.INSET: translate("chips", "One is inset in the other"),
        Change.LEVEL: translate("chips", "Levels differ"),
        Change.TONE: translate("chips", "Tones differ"),
        Change.TEMPO: translate("chips", "Tempos differ"),
    }[change]


def _fleeting_place(group: Group, file: File) -> str:
    """A temporary or hidden folder that holds the whole group says nothing of any one file."""
    places = (
        place
        for place in surroundings_by_name(file.name).places
        if place.kind not in (Fleeting.TEMPORARY, Fleeting.HIDDEN)
        or not all(place in surroundings_by_name(lane.file.name).places for lane in group.lanes)
    )
    return Surroundings().within(*places).fleeting
