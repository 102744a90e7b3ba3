"""Looking up and explaining by sound: that of a recording, or a video's soundtrack."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from provena_desktop.catalog import sounds
from provena_desktop.jobs.job import Job, Stage
from provena_desktop.jobs.workers import Workers
from provena_desktop.kinds import steps
from provena_desktop.kinds.sound import SOUND, by_sound_alone, is_sound
from provena_desktop.library.library import Library
from provena_desktop.library.scan.sound.indexing import SoundIndex
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.evidence import Explanation
from provena_desktop.model.evidence import Stage as Reached
from provena_desktop.model.files import File
from provena_desktop.model.match import Match
from provena_desktop.model.thresholds import Thresholds


def find_by_sound(
    library: Library, job: Job, file: File, clip: Fingerprinted, passing_over: Collection[int]
) -> Iterator[Match]:
    """The matches of a clip's sound with the library's recordings and soundtracks."""
    index, thresholds = SoundIndex(library), library.settings().thresholds
    if index.is_empty or not (own := sound_of(library, job, file, clip, may_decode=True)):
        return
    targets = [each for each in index.search(own.packed) if each.content not in {clip.content, *passing_over}]
    for done, target in enumerate(targets):
        job.report(Stage.COMPARING, done, len(targets))
        with library.database.read() as transaction:
            stored = sounds.load(transaction, [target.content])
        found = [match for other in stored.values() for match in steps.compare(own, other, thresholds)]
        yield from found if own is clip and not target.is_soundtrack else by_sound_alone(found)


def explain_by_sound(one: Fingerprinted, other: Fingerprinted, thresholds: Thresholds) -> Explanation:
    """How two sounds compare, of which one at least is a soundtrack."""
    explanation = SOUND.explain(one, other, thresholds)
    matches = tuple(by_sound_alone(explanation.matches))
    if not explanation.matches:
        return explanation
    if not matches:
        return replace(explanation, stage=Reached.VOTES, matches=(), rule=None, distances=explanation.distances[:1])
    return replace(explanation, matches=matches, rule=max(matches, key=lambda match: match.votes).rule)


def sound_of(library: Library, job: Job, file: File, known: Fingerprinted, may_decode: bool) -> Fingerprinted | None:
    """A recording's own fingerprint, or a video's soundtrack. None if it has no sound that can be had."""
    if is_sound(known.packed.method):
        return known
    with library.database.read() as transaction:
        stored = sounds.load(transaction, [known.content]).get(known.content)
    if stored or not (may_decode and known.facts.audible):
        return stored
    with Workers(1, job) as workers:
        try:
            work = partial(steps.fingerprint_file, file.path, library.settings(), 1, SOUND.method)
            facts, packed, _ = workers.call(work)
        except Unreadable:
            return None
    return Fingerprinted(known.content, facts, packed)
