"""The heading above a group's lanes, which accounts for every one of them."""

from collections import Counter

from PySide6.QtCore import QCoreApplication

from provena_desktop.model.groups import Group, Role, Tier
from provena_desktop.model.match import Kind
from provena_desktop.ui.text import figures, words

translate = QCoreApplication.translate


def heading_of(group: Group) -> str:
    """`4 files: bay.mp4, 2 copies, 1 that shares a part`. The count comes first, so that it is never cut off."""
    exact = translate("heading", "1 exact copy"), translate("heading", "{0} exact copies")
    copy = translate("heading", "1 copy"), translate("heading", "{0} copies")
    other = translate("heading", "1 other copy"), translate("heading", "{0} other copies")
    similar = translate("heading", "1 look-alike"), translate("heading", "{0} look-alikes")
    part = translate("heading", "1 that shares a part"), translate("heading", "{0} that share a part")
    counts: Counter[tuple[str, str]] = Counter()
    for lane in group.lanes[1:]:
        if lane.role is Role.OVERLAP or group.tier is Tier.OVERLAPS:
            counts[part] += 1
        else:
            counts[{Kind.EXACT: exact, Kind.COPY: other if exact in counts else copy}.get(lane.kind, similar)] += 1
    named = (one if count == 1 else many.format(figures.number(count)) for (one, many), count in counts.items())
    listed = translate("heading", ", ").join([words.name(group.anchor.file), *named])
    return translate("heading", "{0}: {1}").format(figures.files(len(group.lanes)), listed)
