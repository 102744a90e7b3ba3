"""Gathering the evidence that the rules ask for, from the library, the disk and the files themselves.

Reading a pair of files is costly, so it is done only for the pairs that a suggestion or a plan turns on, and once.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from provena_desktop.catalog import evidence, matches
from provena_desktop.catalog.database import Transaction
from provena_desktop.files.companions import is_named_as_recording
from provena_desktop.files.identity import is_unchanged
from provena_desktop.files.surroundings import Lookout
from provena_desktop.files.vouching import Hashes, vouched
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Task, Workers
from provena_desktop.kinds import steps
from provena_desktop.library.library import Library
from provena_desktop.library.linked import linked_files, why_linked
from provena_desktop.library.projects.using import current_uses, known_uses
from provena_desktop.model.errors import Refusal, Unreadable
from provena_desktop.model.files import File
from provena_desktop.model.inventory import ContentPair, Inventory
from provena_desktop.model.parts import Part, Parts
from provena_desktop.model.places.albums import MOST_TAGGED_TRACKS, Album, albums_among
from provena_desktop.model.places.names import surroundings_by_name
from provena_desktop.model.places.projects import Uses
from provena_desktop.model.places.surroundings import Companion, Surroundings
from provena_desktop.model.proof import Later, Proof, with_direction
from provena_desktop.model.rules.dossier import Dossier, Pair
from provena_desktop.model.rules.keeper_rules import Contest, KeeperRule, by_quality
from provena_desktop.model.rules.ranking import Ranking
from provena_desktop.model.rules.tag_parts import ALBUM
from provena_desktop.model.xmp import read_xmp
from provena_desktop.system.status import is_there, status_of

_Answer = TypeVar("_Answer")
_MOST_SIDECAR_BYTES = 20_000_000  # a larger XMP file is not read, so its tags account for nothing


class Gatherer:
    """The `Sources` of one inventory. It remembers what it has seen of the disk, so do not keep it for long."""

    def __init__(
        self,
        library: Library,
        inventory: Inventory,
        order: Sequence[KeeperRule] | None = None,
        homes: Mapping[int, Path] | None = None,
        is_final: bool = False,
    ) -> None:
        """`homes` gives, by file ID, the path that a quarantined file came from.

        Evidence from other bytes than were scanned is refused if files move on it, which `is_final` says. For a plan
        it serves, so that the move finds the file and says whether it is damaged or new.
        """
        self._is_final = is_final
        self._library, self.inventory, self._homes = library, inventory, homes or {}
        self.ranking = Ranking(inventory, order or library.settings().keeper_order, self.around)
        self._parts: dict[int, Parts | Refusal] = {}
        self._proofs: dict[ContentPair, Proof | Refusal] = {}
        self.look_again()

    def look_again(self) -> None:
        """Forgets what lies around the files."""
        self._lookout, self._around = Lookout(), dict[int, Surroundings]()
        self._uses: Uses | None = None
        self._albums, self._folders = cache(self._albums_in), cache(self._library.folders)
        self._linked = cache(partial(linked_files, self._library))

    def look_for_projects(self, job: Job) -> Uses:
        """Sees which files are used now, as a project may have been saved since the scan."""
        self.look_again()
        absent = [home for home in self._homes.values() if not is_there(home)]
        self._uses = current_uses(self._library, job, absent)
        return self._uses

    def uses(self) -> Uses:
        """As the disk shows them if files move on the answer, and else as they were last seen."""
        if self._uses is None:
            self._uses = self.look_for_projects(Job()) if self._is_final else known_uses(self._library)
        return self._uses

    def dossier(self) -> Dossier:
        """For an answer at once, in which what has not been gathered counts as not shown."""
        return Dossier(self.inventory, self.ranking, self)

    def answer(self, job: Job, question: Callable[[Dossier], _Answer]) -> _Answer:
        """Asks a question of the rules, and again after each round of gathering, until they lack nothing."""
        with Workers(self._library.settings().workers, job) as workers:
            return self.answer_with(workers, question)

    def answer_with(self, workers: Workers, question: Callable[[Dossier], _Answer]) -> _Answer:
        while True:
            found = question(dossier := self.dossier())
            tasks = [
                *map(self._proving, dossier.wanted_proofs.values()),
                *map(self._listing, dossier.wanted_parts.values()),
            ]
            if not tasks:
                return found
            workers.run(tasks, Stage.CHECKING)

    def parts(self, file: File) -> Parts | None:
        content = file.content or 0
        if content not in self._parts:
            with self._library.database.read() as transaction:
                if (stored := evidence.load_parts(transaction, content)) and stored.is_complete:
                    self._parts[content] = stored
        if isinstance(known := self._parts.get(content), Refusal):
            raise known
        return known

    def proof(self, pair: Pair) -> Proof | None:
        if (key := contents_of(pair)) not in self._proofs:
            with self._library.database.read() as transaction:
                if stored := evidence.load_proof(transaction, key):
                    self._proofs[key] = stored
        if isinstance(known := self._proofs.get(key), Refusal):
            raise known
        return known

    def around(self, file: File) -> Surroundings:
        if (known := self._around.get(file.id)) is None:
            home = self._homes.get(file.id, file.path)
            # Whatever has taken a quarantined file's place serves the projects in its stead.
            names = (str(home), *file.other_names) if home == file.path or not is_there(home) else ()
            used_by = self.uses().of(*names)
            seen = self._lookout.around(home, file.path) if file.is_at_hand else surroundings_by_name(file.name)
            if link := self._linked().get(file.path):
                seen = seen._replace(needed_by=why_linked(link))
            companions = tuple(self._staying_if_used(self._as_mate_if_listed(each)) for each in seen.companions)
            is_track = file.is_at_hand and is_named_as_recording(home.name)
            album = self._albums(home.parent).get(home, seen.album) if is_track else seen.album
            known = self._around[file.id] = seen._replace(used_by=used_by, companions=companions, album=album)
        return known

    def _albums_in(self, folder: Path) -> dict[Path, Album]:
        recordings = [path for path in self._lookout.files_in(folder) if is_named_as_recording(path.name)]
        with self._library.database.read() as transaction:
            listed = evidence.load_parts_at(transaction, recordings if len(recordings) <= MOST_TAGGED_TRACKS else ())
        tags = {path: part.content for path, found in listed.items() for part in found.parts if part.name == ALBUM}
        return albums_among(recordings, tags)

    def _as_mate_if_listed(self, companion: Companion) -> Companion:
        """A clip's sound that is a file of the library may be another's keeper, so it never simply goes along."""
        path = companion.path
        is_listed = any("audio" in each.media and each.path in path.parents for each in self._folders())
        return companion._replace(is_mate=True) if is_listed and is_named_as_recording(path.name) else companion

    def _staying_if_used(self, companion: Companion) -> Companion:
        """A project may use a clip's subtitles or sound, and not the clip. So may a link."""
        is_needed = self.uses().of(companion.path) or companion.path in self._linked()
        return companion._replace(is_shared=True, sharers=frozenset()) if is_needed else companion

    def sidecar_tags(self, file: File) -> Sequence[Part]:
        tags: list[Part] = []
        for companion in self.around(file).companions:
            with suppress(OSError):
                if companion.role.endswith(".xmp") and status_of(companion.path).st_size <= _MOST_SIDECAR_BYTES:
                    tags += read_xmp(companion.path.read_bytes())
        return tags

    def _listing(self, file: File) -> Task:
        def store(transaction: Transaction, found: Parts) -> None:
            if file.content:
                evidence.store_parts(transaction, {file.content: found})

        read = partial(steps.list_parts, file.path, True, self.inventory.content_of(file).method)
        return self._reading(read, [file], partial(self._parts.__setitem__, file.content or 0), store)

    def _proving(self, pair: Pair) -> Task:
        def store(transaction: Transaction, found: Proof) -> None:
            evidence.store_proof(transaction, contents_of(pair), found)
            if found.differences:
                self.inventory.differences[contents_of(pair)] = found.differences
            if dropped.facts.is_timeless and not found.differences:
                self._correct_ranks(transaction, pair, found.later)
            elif dropped.facts.is_recording and len(pair.matches) == 1:
                self._correct_ranks(transaction, pair, found.generation)

        dropped, kept = map(self.inventory.content_of, pair[:2])
        read = partial(steps.prove_pair, pair, (dropped.facts, kept.facts), dropped.method)
        return self._reading(read, pair[:2], partial(self._proofs.__setitem__, contents_of(pair)), store)

    def _correct_ranks(self, transaction: Transaction, pair: Pair, later: Later) -> None:
        """Fingerprints can take an upscale, or a FLAC made from an MP3, for its source. It must not stay the anchor."""
        inventory = self.inventory
        dropped, kept = map(inventory.content_of, pair[:2])
        lead = by_quality(Contest(dropped.facts, kept.facts, pair.matches))
        if (later is Later.DROPPED and lead >= 0) or (later is Later.KEPT and lead <= 0):
            inventory.amend(corrected := with_direction(pair.matches[0], later))
            matches.store_edits(transaction, corrected)
            self.ranking.reconsider(file for content in contents_of(pair) for file in inventory.files_of(content))

    def _reading(
        self,
        read: Callable[[], _Answer],
        files: Sequence[File],
        note: Callable[[_Answer | Refusal], None],
        store: Callable[[Transaction, _Answer], None],
    ) -> Task:
        """What was read is stored only if the files were those that were scanned, byte for byte."""

        def end(outcome: tuple[_Answer, Path | None] | Refusal) -> None:
            changed = next((file.path for file in files if not is_unchanged(file.path, file.stamp)), None)
            if not isinstance(outcome, Refusal) and self._is_final:
                changed = changed or outcome[1]
            if changed:
                note(Unreadable("{0} is missing or has changed", changed))
            elif isinstance(outcome, Refusal):
                note(outcome)
            else:
                note(outcome[0])
                if outcome[1] is None:
                    with self._library.database.write() as transaction:
                        store(transaction, outcome[0])

        return Task(partial(vouched, read, hashes_of(self.inventory, *files)), end, end)


def contents_of(pair: Pair) -> ContentPair:
    return pair.matches[0].a.content, pair.matches[0].b.content


def hashes_of(inventory: Inventory, *files: File) -> Hashes:
    return {file.path: inventory.content_of(file).sha256 for file in files if file.content}
