"""A plan for all the marks: by their bytes for the files of dropped folders and for links, else by their footage."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path

from provena_desktop.files.identity import stamp_of
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.library.clearing.census import Census
from provena_desktop.library.clearing.judging import Judge, Verdict, conclude
from provena_desktop.library.clearing.marking import path_marks
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.model.files import Decision, File, Mark, Stamp, is_kept_by_hand
from provena_desktop.model.messages import Message
from provena_desktop.model.places.entries import Form, PathMark, decision_at
from provena_desktop.model.places.links import Link
from provena_desktop.model.rules.loss_kinds import BYTES, COMPANION, PLACE
from provena_desktop.model.rules.plan import Confirmed, Drop, Plan
from provena_desktop.system.status import is_there

ByFootage = Callable[[dict[int, Mark], Callable[[File], bool]], Plan]
"""Plans for some marks, given which files may be keepers."""


class Planner:
    """It reads the files once, so make a new one to see later changes."""

    def __init__(
        self,
        library: Library,
        job: Job,
        gatherer: Gatherer,
        among: Collection[int] | None = None,
        link: Link | None = None,
    ) -> None:
        self._inventory, self._link = gatherer.inventory, link
        self._marks, self._paths = library.marks(), path_marks(library)
        self._decisions = {path: mark.decision for path, mark in self._paths.items()}
        self._verdicts: list[Verdict] = []
        dropped = [mark for mark in self._paths.values() if mark.decision is Decision.DROP and mark.form is Form.FILE]
        singly = [file for file in self._marked_files() if file.path not in self._paths] if link else []
        if not (dropped or singly):
            return
        job.report(Stage.LISTING)
        sizes = {mark.size for mark in dropped} | {file.stamp.size for file in singly}
        census = Census(library, job, sizes, is_final=False)
        marked = [*_with_their_folders(census, dropped), *(Drop(f, by_hand=self._marks[f.id].by_hand) for f in singly)]
        marked = [replace(drop, link=link) for drop in marked if among is None or drop.file.id in among]
        done = count()
        self._judge = Judge(census, gatherer)
        self._verdicts = self._judge.verdicts(
            marked, lambda drop: job.report(Stage.CHECKING, next(done), len(marked), name=drop.file.name)
        )
        if not link:
            by_footage = self._by_footage(self._verdicts)
            self._verdicts = [each for each in self._verdicts if each[0].file.path not in by_footage]

    def plan(self, confirmed: Confirmed, by_footage: ByFootage) -> Plan:
        if self._link:
            return Plan(conclude(self._verdicts, confirmed))
        taken = {drop.file.id for drop, _ in self._verdicts}
        first = by_footage({file: mark for file, mark in self._marks.items() if file not in taken}, self._may_stay)
        if not self._paths:
            return first
        first = replace(first, drops=list(map(self._with_folder, first.drops)))
        going = {each.path for drop in first.moving for each in drop.companions}
        rest = [each for each in self._verdicts if each[0].file.path not in going]
        drops = conclude(rest, confirmed, going | {drop.file.path for drop in first.moving})
        return replace(first, drops=[*first.drops, *drops])

    def possible_links(self) -> dict[Link, str]:
        """For a planner that was made for `Link.AUTO`."""
        drops = [drop for drop, _ in self._verdicts if drop.kept]
        if not drops:
            return dict.fromkeys(Link, Message("no dropped file is identical to one that stays"))
        causes = {
            kind: min((self._judge.why_no_link(drop, kind) for drop in drops), key=len) for kind in Link.AUTO.choices
        }
        return {Link.AUTO: "", **causes}

    def _marked_files(self) -> Iterable[File]:
        known = (self._inventory.files.get(id_) for id_, mark in self._marks.items() if mark.decision is Decision.DROP)
        return (file for file in known if file and not self._inventory.content_of(file).is_imported)

    def _may_stay(self, file: File) -> bool:
        is_kept = file.protected or is_kept_by_hand(self._marks.get(file.id))
        return is_kept or decision_at(file.path, self._decisions) is not Decision.DROP

    def _with_folder(self, drop: Drop) -> Drop:
        """In a dropped folder, only a companion that was marked with it, and is not needed there, goes along."""
        if mark := self._paths.get(drop.file.path):
            along = [each for each in drop.companions if each.path in self._unneeded]
            return replace(drop, folder=mark.origin, companions=along)
        along = [each for each in drop.companions if self._decisions.get(each.path) is not Decision.KEEP]
        return replace(drop, companions=along)

    @cached_property
    def _unneeded(self) -> set[Path]:
        free = (drop for drop, _ in self._verdicts if not drop.hold)
        return {drop.file.path for drop in free if not any(loss.what is PLACE for loss in drop.losses)}

    def _by_footage(self, verdicts: Sequence[Verdict]) -> set[Path]:
        """The media that have no identical keeper, and their mates. A better copy may still hold all of them."""
        able = {
            drop.file.path: (drop, ties)
            for drop, ties in verdicts
            if (file := self._inventory.file_at(drop.file.path)) and file.id in self._marks
            if not (drop.hold or drop.whole or any(loss.what is PLACE for loss in drop.losses))
            if not any(tie.loss.what is PLACE and not tie.is_binding for tie in ties)
        }
        found = {path for path, (drop, _) in able.items() if self._may_have_a_better_copy(drop)}
        mates = (tie.others for path in found for tie in able[path][1] if tie.loss.what is COMPANION)
        return found | {path for others in mates for path in others if path in able}

    def _may_have_a_better_copy(self, drop: Drop) -> bool:
        if not any(loss.what is BYTES for loss in drop.losses):
            return False
        copies = self._inventory.copies_of(self._inventory.files[drop.file.id])
        # With none at all, the rules still say best what would be lost, and whether a copy is offline.
        return not copies or any(self._may_stay(copy) for copy, _ in copies)


def _with_their_folders(census: Census, dropped: Iterable[PathMark]) -> Iterable[Drop]:
    """Each file with the size and time that it had when it was marked. One that has gone since is left out."""
    for mark in dropped:
        if is_there(mark.path) or census.is_offline(mark.path):
            now = stamp_of(mark.path) or Stamp(0, 0, "")
            stamp = now._replace(size=mark.size, modified_ns=mark.modified_ns)
            yield Drop(census.file_at(mark.path, stamp, mark.id), folder=mark.origin)


def unlisted_marks(library: Library, listed: Collection[str]) -> list[PathMark]:
    """Those of the files that have none of these names, and are still there."""
    marked = (mark for mark in path_marks(library).values() if mark.form is Form.FILE)
    return [mark for mark in marked if str(mark.path) not in listed and is_there(mark.path)]
