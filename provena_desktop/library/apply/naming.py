"""Whether a keeper may take a dropped file's name and place, and which files would then move where."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import marks
from provena_desktop.files.companions import Households
from provena_desktop.files.identity import is_unchanged, stamp_of
from provena_desktop.files.listing import Listing, list_folder
from provena_desktop.files.surroundings import Lookout
from provena_desktop.files.symlinks import link_targets
from provena_desktop.files.walk import would_be_listed
from provena_desktop.jobs.job import Job
from provena_desktop.library.following import holder_of
from provena_desktop.library.library import Library
from provena_desktop.library.linked import linked_files
from provena_desktop.library.projects.using import current_uses
from provena_desktop.model.errors import Refusal
from provena_desktop.model.files import Decision, File, is_managed
from provena_desktop.model.messages import text_of
from provena_desktop.model.places.projects import Uses, why_used
from provena_desktop.model.places.surroundings import Surroundings, why_less_lasting
from provena_desktop.model.rules.plan import Drop, Plan
from provena_desktop.system.names import folded
from provena_desktop.system.status import is_link


class Renaming(NamedTuple):
    """A keeper's move to the place of a dropped file."""

    keeper: File
    target: Path
    companions: Mapping[Path, Path]
    """The new path of each of the keeper's companions."""


Renamings = Mapping[int, Renaming]
"""By the ID of the dropped file."""


class Namer:
    """Judges renamings. It looks for symlinks once, so do not keep it for long."""

    def __init__(self, library: Library, job: Job) -> None:
        self._library, self._job = library, job

    def offer(self, drop: Drop, promised: Renamings) -> Renaming:
        """For a drop of a plan. Raises `Refusal` with the reason alone."""
        if drop.hold:
            raise Refusal("the dropped file stays where it is")
        if drop.link or drop.folder:
            raise Refusal("a link is to take its place, or its folder is to go")
        if len(drop.kept) != 1:
            raise Refusal("no single file stays for it")
        keeper, others = drop.kept[0][0], [each for file, each in promised.items() if file != drop.file.id]
        if taken := [each.target for each in others if each.keeper.id == keeper.id]:
            raise Refusal("the keeper is to become {0} already", taken[0].name)
        found = self.judge(keeper.path, drop.file.path, [drop.file.path, *(each.path for each in drop.companions)])
        if any(each.target.with_suffix("") == found.target.with_suffix("") for each in others):
            raise Refusal("another keeper is to get that name")
        return found

    def offer_all(self, drops: Iterable[Drop], promised: Renamings) -> dict[int, Renaming | Refusal]:
        """Each offer counts as promised for the drops that follow it."""
        offers: dict[int, Renaming | Refusal] = {}
        promised = dict(promised)
        for drop in drops:
            self._job.check()
            try:
                offers[drop.file.id] = promised[drop.file.id] = self.offer(drop, promised)
            except Refusal as refusal:
                offers[drop.file.id] = refusal
                promised.pop(drop.file.id, None)
        return offers

    def judge(self, kept: Path, dropped: Path, leaving: Collection[Path] = ()) -> Renaming:
        """As things stand, but for the files in `leaving`. Raises `Refusal` with the reason alone."""
        target, lookout = dropped.with_name(dropped.stem + kept.suffix), Lookout()
        if target == kept:
            raise Refusal("the keeper has that name already")
        keeper, old, new = self._movable(kept), lookout.around(kept), lookout.around(target, now_at=kept)
        _check_places(old, new, lookout.around(dropped, now_at=kept))
        if old.labels - new.labels:
            raise Refusal("the keeper must stay beside {0}", f"._{kept.name}")
        if users := self._uses.of(kept, *(each.path for each in old.companions)):
            raise Refusal("the keeper is needed where it is, as {0}", why_used(users[0]))
        if users := self._uses.of(dropped):
            raise Refusal("something depends on the dropped file's place, as {0}", why_used(users[0]))
        self._check_target(target)
        companions = {each.path: _following(each.path, kept, target) for each in old.companions}
        for source, place in {kept: target, **companions}.items():
            self._check_links(source, place)
            taken = (place.with_name(name) for name in _entries(place.parent) if folded(name) == folded(place.name))
            if any(path not in leaving for path in taken):
                raise Refusal("another file is named {0}", place.name)
        roles = {companions[each.path]: each.role for each in old.companions}
        _check_household(target, roles, {*leaving, kept, *companions})
        return Renaming(keeper, target, companions)

    def _movable(self, path: Path) -> File:
        keeper, stamp = self._library.find_file(path), stamp_of(path)
        if not (keeper and stamp and is_unchanged(path, keeper.stamp)):
            raise Refusal("the keeper is missing or has changed")
        if keeper.protected:
            raise Refusal("the keeper is in a protected folder")
        if stamp.links > 1:
            raise Refusal("the keeper has other hard links")
        if holder_of(path, self._library.folders()) is None:
            raise Refusal("the keeper is known only through a link")
        with self._library.database.read() as transaction:
            mark = marks.load(transaction, [keeper.id]).get(keeper.id)
        if mark and mark.decision is Decision.DROP:
            raise Refusal("the keeper is marked drop too")
        return keeper

    def _check_target(self, target: Path) -> None:
        followed = self._library.folders()
        holder = holder_of(target, followed)
        if not target.parent.is_dir():
            raise Refusal("the dropped file's folder is missing")
        if holder is None or not would_be_listed(holder, target):
            raise Refusal("a scan would not find the keeper under that name")
        if is_managed(str(target)) or any(each.protected and each.path in target.parents for each in followed):
            raise Refusal("the dropped file's folder is protected")

    def _check_links(self, source: Path, place: Path) -> None:
        for path in (source, *source.parents):
            if path in self._links and path not in place.parents:
                raise Refusal("the link {0} would break", self._links[path])

    @cached_property
    def _uses(self) -> Uses:
        return current_uses(self._library, self._job)

    @cached_property
    def _links(self) -> dict[Path, Path]:
        followed = (folder.path for folder in self._library.folders())
        return link_targets(followed, self._job.check) | linked_files(self._library)


def renamings_for(library: Library, job: Job, plan: Plan, names: Sequence[str]) -> Renamings:
    """For the dropped files with these paths. Refuses them all if one cannot give its name."""
    drops = {drop.file.id: drop for drop in plan.drops}
    chosen = {library.file(name).id: name for name in names}
    if unmarked := [name for file, name in chosen.items() if file not in drops]:
        raise Refusal("{0} is not marked drop, so its name is not free to take.", unmarked[0])
    found = {}
    for file, offer in Namer(library, job).offer_all((drops[file] for file in chosen), {}).items():
        if isinstance(offer, Refusal):
            raise Refusal("The keeper cannot take the name of {0}: {1}.", chosen[file], text_of(offer))
        found[file] = offer
    return found


def _check_places(old: Surroundings, new: Surroundings, dropped: Surroundings) -> None:
    if old.is_proxy:
        raise Refusal("the keeper is an editor's proxy")
    if old.needed_by:
        raise Refusal("the keeper is needed where it is, as {0}", old.needed_by)
    if tied := [each for each in old.companions if each.is_mate or each.is_shared]:
        raise Refusal("the keeper must stay beside {0}", tied[0].path.name)
    if new.is_proxy or dropped.is_proxy:
        raise Refusal("the keeper would pass for an editor's proxy")
    if need := new.needed_by or dropped.needed_by:
        raise Refusal("something depends on the dropped file's place, as {0}", need)
    if place := why_less_lasting(new, old):
        raise Refusal("the keeper would go to {0}", place)


def _following(companion: Path, kept: Path, target: Path) -> Path:
    """A companion's path beside `target`: the first part of it that starts with the keeper's name gets the new one."""
    parts = list(companion.relative_to(kept.parent).parts) if kept.parent in companion.parents else []
    for place in reversed(range(len(parts))):
        if folded(parts[place][: len(kept.stem)]) == folded(kept.stem):
            parts[place] = target.stem + parts[place][len(kept.stem) :]
            return target.parent.joinpath(*parts)
    raise Refusal("the keeper's companion {0} cannot be named to match", companion.name)


def _entries(folder: Path) -> tuple[str, ...]:
    listing = list_folder(folder)
    return listing.files + listing.folders


def _check_household(target: Path, roles: Mapping[Path, str], gone: Collection[Path]) -> None:
    """In its new folder, the keeper must have its own companions, all to itself, and no others."""

    def listing_then(folder: Path) -> Listing:
        now = list_folder(folder)
        below = [path.relative_to(folder).parts for path in (target, *roles) if folder in path.parents]
        files = {name for name in now.files if folder / name not in gone} | {p[0] for p in below if len(p) == 1}
        folders = {*now.folders, *(parts[0] for parts in below if len(parts) > 1)}
        return Listing(tuple(sorted(files)), tuple(sorted(folders)), now.is_known)

    found = Households(target.parent, listing_then).of(target)
    if strangers := [each.path for each in found if each.path not in roles]:
        raise Refusal("the keeper would pick up {0}, which is not its own", strangers[0].name)
    own = {each.path for each in found if each.role == roles[each.path] and not each.is_shared}
    if astray := [path for path in roles if path not in own or is_link(path.parent)]:
        raise Refusal("{0} would not belong to the keeper alone", astray[0].name)
