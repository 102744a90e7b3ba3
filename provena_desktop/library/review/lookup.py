"""Finding where a clip, a still or a recording appears in a library, without adding it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from provena_desktop.catalog import contents, files
from provena_desktop.catalog.contents import load_fingerprinted
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers, count_cores
from provena_desktop.kinds import medium_of
from provena_desktop.kinds.sound import is_sound
from provena_desktop.kinds.steps import compare, find_as_frame
from provena_desktop.library.library import Library
from provena_desktop.library.review.by_sound import find_by_sound
from provena_desktop.library.review.explaining import Examined, examine, require_fingerprint
from provena_desktop.library.review.head_start import HeadStart
from provena_desktop.library.scan.indexing import Index
from provena_desktop.library.scan.repairing import with_repair
from provena_desktop.library.scan.settling import readable_file, settled_for_now
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.groups import Group, Lane, Role, Tier
from provena_desktop.model.inventory import Inventory
from provena_desktop.model.match import Kind, Match, exact_match
from provena_desktop.model.near_misses import REFUTED, is_near_miss, promise
from provena_desktop.model.thresholds import ForTracing

# Fingerprints loaded together. More takes more memory, and fewer queries.
_AT_ONCE = 64


class Found(NamedTuple):
    """Where a clip appears in the library."""

    inventory: Inventory
    group: Group
    """The clip is its anchor. The other lanes are the files that hold it, the surest and fullest first."""


class Finder:
    """Looks up clips in a library. Keep one for as long as the library is open: its later searches are quicker."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._index = Index(library, count_cores())

    def look_up(
        self, job: Job, clip: Path | str, head_start: HeadStart | None = None, is_tracing: bool = False
    ) -> Found:
        def find() -> Found:
            examined = examine(self._library, workers, clip, head_start=head_start)
            if head_start:
                head_start.stop()  # it may be decoding a file that the library turned out to know
            return self.search(job, examined, is_tracing)

        job.report(Stage.READING, name=str(clip))
        with Workers(1, job) as workers:
            return with_repair(self._library, job, find)

    def search(self, job: Job, clip: Examined, is_tracing: bool = False) -> Found:
        matches = list(self._matches(job, clip.stored, clip.path, is_tracing)) if clip.stored else []
        if clip.stored and not is_tracing:
            copies = {match.b.content for match in matches if match.kind is Kind.COPY}
            matches += find_by_sound(self._library, job, clip.file, clip.stored, copies)
        ids, followed = {clip.content.id, *(match.b.content for match in matches)}, self._library.folders()
        with self._library.database.read() as transaction:
            holders = [
                file
                for file in files.load_of_contents(transaction, followed, ids)
                if clip.file.id != file.id and clip.file.name not in file.other_names
            ]
            inventory = Inventory(
                [clip.content, *contents.load(transaction, ids).values()], [clip.file, *holders], matches
            )
        if not holders:
            require_fingerprint(clip)  # a file that cannot be decoded can be found only as an exact copy
        lanes = sorted(_lanes(inventory, clip), key=_surest_first)
        itself = Lane(clip.file, clip.content, Role.ANCHOR, [exact_match(clip.content.id, clip.content.facts.seconds)])
        surest = lanes[0].kind if lanes else Kind.SIMILAR
        tier = {Kind.SIMILAR: Tier.SIMILAR, Kind.SOUND: Tier.SOUND}.get(surest, Tier.COPIES)
        return Found(inventory, Group(tier, (itself, *lanes), 0))

    def _matches(self, job: Job, clip: Fingerprinted, own: Path | None, is_tracing: bool) -> Iterator[Match]:
        if is_sound(clip.packed.method):
            return
        settings = self._library.settings()
        thresholds = ForTracing(*settings.thresholds) if is_tracing else settings.thresholds
        targets = sorted(self._index.search(clip.packed) - {clip.content})
        in_doubt: list[list[Match]] = []
        with Workers(1, job) as workers:
            for first in range(0, len(targets), _AT_ONCE):
                with self._library.database.read() as transaction:
                    some = load_fingerprinted(transaction, targets[first : first + _AT_ONCE])
                for done, target in enumerate(some.values(), first):
                    job.report(Stage.COMPARING, done, len(targets))
                    if medium_of(target.packed) is medium_of(clip.packed):
                        found = compare(clip, target, thresholds)
                        if any(map(is_near_miss, found)) and not is_tracing:  # a timeline compares frames itself
                            in_doubt.append(found)
                        else:
                            yield from found
                    elif path := self._readable(target.content):
                        with suppress(Unreadable):  # the scan has read it, so it has just changed or gone
                            yield from workers.call(partial(find_as_frame, clip, target, path, settings))
            yield from self._settled(workers, clip, own, in_doubt)

    def _settled(
        self, workers: Workers, clip: Fingerprinted, own: Path | None, in_doubt: list[list[Match]]
    ) -> Iterator[Match]:
        """Decodes the likeliest near misses first, and as many in vain as a scan would."""
        patience = max(self._library.settings().near_misses, 1)
        for found in sorted(in_doubt, key=lambda found: -max(map(promise, filter(is_near_miss, found)))):
            content, settled = found[0].b.content, found
            with self._library.database.read() as transaction:
                target = load_fingerprinted(transaction, [content]).get(content) if patience else None
            if target:
                settled = settled_for_now(self._library, workers, (clip, target), (own, self._readable(content)), found)
                patience -= any(match.rule in REFUTED for match in settled)
            yield from settled

    def _readable(self, content: int) -> Path | None:
        return file.path if (file := readable_file(self._library, content)) else None


def _lanes(inventory: Inventory, clip: Examined) -> Iterable[Lane]:
    content = clip.content.id
    sets = [[exact_match(content, clip.content.facts.seconds)]]
    sets += [
        matches
        for kind in (Kind.COPY, Kind.SIMILAR, Kind.SOUND)
        for matches in map(list, inventory.partners(content, kind).values())
    ]
    for matches in sets:
        anchor_coverage, coverage = inventory.coverages(matches)
        for file in inventory.files_of(matches[0].b.content):
            if file.id != clip.file.id:
                yield Lane(file, inventory.content_of(file), Role.MEMBER, matches, coverage, anchor_coverage)


def _surest_first(lane: Lane) -> tuple[int, float, int, str]:
    return list(Kind).index(lane.kind), -round(lane.anchor_coverage, 2), len(lane.matches[0].changes), lane.file.name
