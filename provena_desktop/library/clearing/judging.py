"""Judging files of any type by their bytes: for a plan, and again before each move."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

from provena_desktop.files.clearing.entries import Entry, entry_at, walk_entries
from provena_desktop.files.clearing.linking import Prober
from provena_desktop.files.identity import is_unchanged, stamp_of
from provena_desktop.files.labels import read_labels
from provena_desktop.files.playlists import Playlist
from provena_desktop.files.surroundings import Bonds, Lookout
from provena_desktop.library.clearing.census import Census
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.linked import why_linked
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.messages import Message, text_of
from provena_desktop.model.places.entries import Form
from provena_desktop.model.places.links import Link
from provena_desktop.model.places.names import part_of
from provena_desktop.model.places.projects import why_used
from provena_desktop.model.places.surroundings import split_companions
from provena_desktop.model.rules.loss_kinds import BYTES, COMPANION
from provena_desktop.model.rules.losses import Loss, of_labels
from provena_desktop.model.rules.plan import Confirmed, Drop, Hold
from provena_desktop.model.rules.twins import Tie, bind, of_lasting, of_place, settle
from provena_desktop.system.status import is_there, why_out_of_reach

# Copies that are tried for one that loses nothing. More is slow where thousands of files are identical.
_MOST_TRIES = 20

Verdict = tuple[Drop, list[Tie]]
"""A drop as it would be by itself, and what ties it to others."""


class Judge:
    """Finds each file a keeper with the same bytes, and what must go with it."""

    def __init__(self, census: Census, gatherer: Gatherer) -> None:
        self.census, self._gatherer, self._prober = census, gatherer, Prober()
        self._forget()

    def look_again(self, around: Drop) -> None:
        """It looks at the projects and round this drop at once, so that the caller can tell how long a look takes."""
        self.census.look_again()
        self._gatherer.look_again()
        self._gatherer.uses()
        self._forget()
        for file in around.file, *(keeper for keeper, _ in around.kept):
            if self._bonds(file.path).sequence:
                self._sequences(file.path.parent)

    def _forget(self) -> None:
        self._lookout = Lookout()
        self._bonds, self._places = cache(self._lookout.bonds_of), cache(self._lookout.places_of)
        self._sequences, self._segments = cache(self._read_sequences), cache(self._read_segments)
        self._forget_wholes()

    def _forget_wholes(self) -> None:
        self._members, self._twin = cache(self._read_members), cache(self._find_twin)
        self._files_of = cache(lambda whole: frozenset(e.path for e in self._members(whole) if e.form is Form.FILE))

    def verdicts(self, marked: Sequence[Drop], on_each: Callable[[Drop], object] = lambda drop: None) -> list[Verdict]:
        self._forget_wholes()
        try:
            return [(on_each(drop), self._verdict(drop))[1] for drop in marked]
        finally:
            self.census.stop()

    def _verdict(self, marked: Drop) -> Verdict:
        file, path = marked.file, marked.file.path
        drop = Drop(file, by_hand=marked.by_hand, link=marked.link, folder=marked.folder)
        if (cause := why_out_of_reach(path)) or not is_there(path) or self.census.is_offline(path):
            return replace(drop, hold=Hold.OFFLINE, cause=cause), []
        if not is_unchanged(path, file.stamp) or os.path.realpath(path) != file.name:
            return replace(drop, hold=Hold.CHANGED), []
        if self.census.is_protected(path, stamp_of(path)):
            return replace(drop, hold=Hold.PROTECTED), []
        planned = [keeper.path for keeper, _ in marked.kept]
        try:
            drop = replace(drop, sha256=self.census.sha256(path, *planned[:1]))
            return (self._to_link(drop, planned), []) if drop.link else self._to_move(drop, planned)
        except Unreadable as error:
            return replace(drop, hold=Hold.UNCHECKED, cause=text_of(error)), []

    def _copies(self, drop: Drop, first: Sequence[Path] = ()) -> Iterator[Path]:
        """The files that stay, and have its bytes."""
        file, census = drop.file, self.census
        others = chain(first, (e for e in census.copies(file.path, file.stamp.size, file.path.name) if e not in first))
        staying = (other for other in others if not census.is_dropped(other) and file.content not in census.dismissed)
        return islice((other for other in staying if census.is_copy(other, file.path, drop.sha256)), _MOST_TRIES)

    def _with_best(self, drop: Drop, copies: Iterator[Path]) -> Drop:
        """With the first of these that loses nothing, or else the one that loses least."""
        tried = []
        for copy in copies:
            kept = [(self.census.file_at(copy, entry_at(copy).stamp), ())]
            tried.append(replace(drop, kept=kept, losses=self._losses_with(drop, copy)))
            if not tried[-1].losses:
                break
        return min(tried, key=lambda each: len(each.losses), default=drop)

    def _losses_with(self, drop: Drop, keeper: Path) -> list[Loss]:
        path = drop.file.path
        own, kept = self._places(path), self._places(keeper)
        losses = [] if drop.link is Link.CLONE else of_labels(read_labels(path), read_labels(keeper))
        losses += of_lasting(keeper, kept, path, own, drop.folder)
        if drop.link:
            return losses
        if own.is_proxy and not kept.is_proxy:
            losses.append(of_place(Message("it is an editor's proxy")))
        streams = [each for each in self._bonds(path).playlists if each.is_stream]
        if streams and not self._bonds(keeper).playlists:
            losses.append(of_place(Message("the playlist {0} needs it", streams[0].path.name)))
        return losses

    def why_no_link(self, drop: Drop, kind: Link) -> str:
        return self._prober.why_not(kind, drop.kept[0][0].path, drop.file.path)

    def _to_link(self, drop: Drop, planned: Sequence[Path]) -> Drop:
        assert drop.link
        why_not = partial(self._prober.why_not, path=drop.file.path)
        for kind in drop.link.choices:
            able = (copy for copy in self._copies(drop, planned) if not why_not(kind, copy))
            if (found := self._with_best(replace(drop, link=kind), able)).kept:
                return found
        if copy := next(self._copies(drop), None):
            return replace(drop, hold=Hold.NO_LINK, cause=why_not(drop.link.choices[-1], copy))
        cause = self._why_none(drop, planned) or Message("no file that stays is identical to it")
        return replace(drop, hold=Hold.NO_LINK, cause=cause)

    def _to_move(self, drop: Drop, planned: Sequence[Path]) -> Verdict:
        path = drop.file.path
        whole = (bonds := self._bonds(path)).whole
        if twin := whole and self._twin(whole, drop.folder):
            assert whole
            drop = self._with_best(drop, iter([twin / path.relative_to(whole)]))
        else:
            drop = self._with_best(drop, self._copies(drop, planned))
        losses, needs = list(drop.losses), [bonds.doubt, part_of(whole.name) if whole and not twin else ""]
        if not drop.kept:
            if rotted := self._gatherer.inventory.rotted_copies.get(drop.file.content or 0):
                return replace(drop, hold=Hold.ROTTED_KEEPER, cause=rotted[0].name), []
            losses, drop = [Loss(BYTES, key=drop.sha256)], replace(drop, cause=self._why_none(drop, planned))
        if link := self.census.link_to(path, drop.folder):
            needs.append(why_linked(link))
        uses = self._gatherer.uses()
        if users := uses.of(path):
            needs += map(why_used, uses.holding(path, drop.folder or path, partial(self._serves, path)))
        inside = (each for each in users if each.is_relative_to(drop.folder or path))
        ties = [Tie(frozenset({each}), of_place(why_used(each)), is_binding=False) for each in inside]
        losses += map(of_place, filter(None, needs))
        return replace(drop, losses=losses, whole=whole), [*self._ties(drop, bonds), *ties]

    def _serves(self, dropped: Path, one: Path, other: Path) -> bool:
        """A project is not served by a file in another dropped folder."""
        return not (one == dropped and self.census.is_dropped(other)) and self._are_same(one, other)

    def _are_same(self, one: Path, other: Path) -> bool:
        with suppress(Unreadable):
            return self.census.is_copy(other, one, self.census.sha256(one))
        return False

    def _why_none(self, drop: Drop, planned: Sequence[Path]) -> str:
        """What became of the copy that the user may have counted on."""
        path, stamp, census = drop.file.path, drop.file.stamp, self.census
        for other in islice(chain(planned, census.copies(path, stamp.size, path.name)), _MOST_TRIES):
            if other != path and stamp.identity and entry_at(other).stamp.identity == stamp.identity:
                return Message("{0} is the same file by another name", other)
            if census.is_dropped(other) and census.is_copy(other, path, drop.sha256):
                return Message("its copy {0} is to be dropped too", other)
        return Message("{0} is missing or has changed", planned[0]) if planned else ""

    def _ties(self, drop: Drop, bonds: Bonds) -> Iterator[Tie]:
        path = drop.file.path
        if bonds.whole:
            yield Tie(self._files_of(bonds.whole), of_place(part_of(bonds.whole.name)))
        if bonds.sequence:
            why = Message("it is a frame of the sequence {0}", bonds.sequence)
            yield Tie(self._sequences(path.parent)[bonds.sequence], of_place(why))
        for playlist in bonds.playlists:
            why = Message("the playlist {0} needs it", playlist.path.name)
            yield Tie(frozenset({playlist.path}), of_place(why), playlist.is_stream)
        for playlist in self._lookout.playlists_in(path.parent):
            if playlist.path == path and playlist.is_stream:
                yield Tie(self._segments(playlist), of_place(Message("its segments stay")))
        for link in self.census.links_to(path, drop.folder):
            if whole := self._lookout.whole_around(link.parent):  # a bundle that stays keeps its symlinks
                yield Tie(self._files_of(whole), of_place(why_linked(link)))
        for owner in bonds.owners:
            yield Tie(frozenset({owner}), of_place(Message("it belongs with {0}, which stays", owner.name)))
        # macOS keeps a file's tags and resource fork in `._NAME`, on a drive that has no place for them.
        if path.name.startswith("._") and len(path.name) > 2 and (owner := path.parent / path.name[2:]).is_file():
            yield Tie(frozenset({owner}), of_place(Message("it belongs with {0}, which stays", owner.name)))
        elif entry_at(fork := path.with_name(f"._{path.name}")).form is Form.FILE:
            yield Tie(frozenset({fork}), Loss(COMPANION, part=fork.name, key=fork.name))
        if self._lookout.is_media(path) and (own := self._lookout.around(path)).companions:
            lost = split_companions(own, [self._lookout.around(keeper.path) for keeper, _ in drop.kept])[1]
            for each in (each for each in own.companions if each.is_mate or each in lost):
                yield Tie(frozenset({each.path}), Loss(COMPANION, part=each.path.name, key=each.role + each.sha256))

    def _read_sequences(self, folder: Path) -> dict[str, frozenset[Path]]:
        found = defaultdict(set)
        for path in self._lookout.files_in(folder):
            found[self._bonds(path).sequence].add(path)
        return {sequence: frozenset(paths) for sequence, paths in found.items()}

    def _read_segments(self, playlist: Playlist) -> frozenset[Path]:
        top = playlist.path.parent.parent if playlist.reaches_out else playlist.path.parent
        return frozenset(
            each.path for each in walk_entries(top) if each.form is Form.FILE and playlist.names(each.path)
        )

    def _read_members(self, whole: Path) -> list[Entry]:
        """All but its folders and its litter."""
        inside = (each for each in walk_entries(whole) if each.form not in (Form.FOLDER, Form.LITTER))
        return [each for each in inside if self._bonds(each.path).whole == whole or each.path == whole]

    def _find_twin(self, whole: Path, folder: Path | None) -> Path | None:
        """A folder that stays and has every file and symlink of a bundle or structure, under the same paths."""
        members = [each for each in self._members(whole) if each.form is Form.FILE]
        if not members:
            return None
        largest = max(members, key=lambda each: each.stamp.size)
        below = largest.path.relative_to(whole).parts
        sample = Drop(self.census.file_at(largest.path, largest.stamp), folder=folder)
        copies = self.census.copies(largest.path, largest.stamp.size, largest.path.name)
        placed = (each for each in copies if each.parts[-len(below) :] == below and not self.census.is_dropped(each))
        for copy in sorted(islice(placed, _MOST_TRIES), key=lambda each: len(self._losses_with(sample, each))):
            twin = copy.parents[len(below) - 1]
            if all(self._has(twin / each.path.relative_to(whole), each) for each in self._members(whole)):
                return twin
        return None

    def _has(self, other: Path, member: Entry) -> bool:
        if self.census.is_dropped(other) or entry_at(other).form is not member.form:
            return False
        if member.form is Form.SYMLINK:
            return self.census.is_dropped_link(member.path) and other.readlink() == member.path.readlink()
        return member.form is Form.FILE and self._are_same(member.path, other)


def conclude(verdicts: Sequence[Verdict], confirmed: Confirmed, also_leaving: Set[Path] = frozenset()) -> list[Drop]:
    """The drops with their holds, in the order of their moves: a project or a playlist comes after what it names."""
    drops, ties = {drop.file.path: drop for drop, _ in verdicts}, {drop.file.path: own for drop, own in verdicts}

    def is_accepted(path: Path, loss: Loss) -> bool:
        return loss.is_within(confirmed.get(drops[path].file.id, ()))

    def stays(path: Path) -> bool:
        return (path in drops or path not in also_leaving) and is_there(path)

    free = {path for path, drop in drops.items() if not drop.hold and all(is_accepted(path, e) for e in drop.losses)}
    for path, lost in settle(ties, free, is_accepted, stays).items():
        if not (drop := drops[path]).hold:
            losses = list(dict.fromkeys((*drop.losses, *lost)))
            is_free = all(is_accepted(path, loss) for loss in losses)
            drops[path] = replace(drop, losses=losses, hold=None if is_free else Hold.LOSS)
    heads = bind(ties, (path for path, drop in drops.items() if not drop.hold))
    last = {heads.get(path, path) for own in ties.values() for tie in own if not tie.is_binding for path in tie.others}
    order = sorted(drops, key=lambda path: ((head := heads.get(path, path)) in last, head, path))
    return [replace(drops[path], together=heads.get(path)) for path in order]
