"""Groups of files that share footage, and the entries by which the window lists them."""

from provena_desktop.model.groups.entries import list_entries
from provena_desktop.model.groups.finding import Place, find_groups, pair_group, place_of
from provena_desktop.model.groups.group import Group, Lane, Role, Tier

__all__ = ["Group", "Lane", "Place", "Role", "Tier", "find_groups", "list_entries", "pair_group", "place_of"]
