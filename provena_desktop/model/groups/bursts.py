"""Which losses may be confirmed together: those of look-alikes, such as a burst's frames, of which one stays."""

from collections.abc import Iterable

from provena_desktop.model.groups.group import Group, Tier
from provena_desktop.model.rules.loss_kinds import PLACE
from provena_desktop.model.rules.plan import Drop, Hold, Plan


def held_together(plan: Plan, entries: Iterable[Group]) -> dict[int, list[Drop]]:
    """By file ID, the drops of its entry that wait only for a loss to be confirmed, where there are several.

    A file that something depends on, such as a project, is left to be confirmed by itself.
    """
    losing = (drop for drop in plan.held if drop.hold is Hold.LOSS and not drop.cause)
    waiting = {drop.file.id: drop for drop in losing if all(loss.what is not PLACE for loss in drop.losses)}
    marked = {drop.file.id for drop in plan.drops}
    found: dict[int, list[Drop]] = {}
    for entry in entries if len(waiting) > 1 else ():
        if entry.tier is Tier.SIMILAR:
            files = [lane.file for lane in entry.members]
            drops = sorted((waiting[file.id] for file in files if file.id in waiting), key=lambda drop: drop.file.name)
            if len(drops) > 1 and any(file.is_at_hand and file.id not in marked for file in files):
                found |= {drop.file.id: drops for drop in drops}
    return found
