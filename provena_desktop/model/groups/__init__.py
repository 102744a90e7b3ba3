"""Groups of files that share footage, and the entries by which the window lists them."""

from provena_desktop.model.groups.entries import list_entries
from provena_desktop.model.groups.finding import find_groups, pair_group
from provena_desktop.model.groups.group import Group, Lane, Role, Tier

__all__ = ["Group", "Lane", "Role", "Tier", "find_groups", "list_entries", "pair_group"]
