"""The sound of a file that is looked up or explained, where that file may be a video."""

from functools import partial

from provena_desktop.catalog import sounds
from provena_desktop.jobs.job import Job
from provena_desktop.jobs.workers import Workers
from provena_desktop.kinds import steps
from provena_desktop.kinds.sound import SOUND, is_sound
from provena_desktop.library.library import Library
from provena_desktop.model.content import Fingerprinted
from provena_desktop.model.errors import Unreadable
from provena_desktop.model.files import File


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
