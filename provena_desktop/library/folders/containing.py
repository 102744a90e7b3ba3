"""Proving that media files outside any library lose nothing to others, by the rules that a suggestion follows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from provena_desktop.jobs.job import Job
from provena_desktop.library import following
from provena_desktop.library.apply.checking import needs_verifying
from provena_desktop.library.apply.preparing import prepare
from provena_desktop.library.gathering import Gatherer, contents_of
from provena_desktop.library.library import Library
from provena_desktop.library.scan.scanning import scan
from provena_desktop.model.errors import Refusal
from provena_desktop.model.inventory import ContentPair
from provena_desktop.model.rules.dossier import Dossier, Pair, Pending
from provena_desktop.model.rules.keeper_rules import edited_sides
from provena_desktop.model.rules.loss_kinds import COMPANION, LASTING_PLACE, PLACE
from provena_desktop.model.rules.losses import Loss, evident_losses, find_losses
from provena_desktop.model.rules.plan import MOST_TRIES
from provena_desktop.model.rules.suggestions import Level

Question = tuple[Path, Callable[[str], bool]]
"""A file, and a test of the paths that may hold it."""

# A companion has a row of its own, and the places were judged with the whole folder.
_OF_PLACE = COMPANION, PLACE, LASTING_PLACE


def find_holders(job: Job, media: Sequence[Path], questions: Sequence[Question]) -> list[Path | None]:
    """For each question, one of `media` that holds all of its file. It scans them into a library of their own."""
    try:
        with TemporaryDirectory(prefix="provena-") as scratch, Library(Path(scratch, "library.sqlite")) as library:
            # A scan lists what a link leads to under its real path.
            (links := Path(scratch, "links")).mkdir()
            for number, path in enumerate(media):
                (links / f"{number}{path.suffix}").symlink_to(path)
            following.add_folder(library, links)
            following.set_media(library, [links], "all")
            scan(library, job, hears_videos=False)
            job.begin(None)
            return _answers(library, job, questions)
    except OSError as error:
        raise Refusal("{0} cannot be written: {1}.", error.filename2 or error.filename, error.strerror) from error


def _answers(library: Library, job: Job, questions: Sequence[Question]) -> list[Path | None]:
    gatherer, failed = Gatherer(library, library.inventory(), is_final=True), set[ContentPair]()
    while True:
        found = gatherer.answer(job, lambda dossier: [_holder(dossier, *each, failed) for each in questions])
        pairs = (pair for pair, _ in filter(None, found))
        unseen = {contents_of(pair): pair for pair in pairs if needs_verifying(gatherer, pair)}
        if not unseen:
            return [each and each[1] for each in found]
        prepare(library, job, gatherer, list(unseen.values()), lambda *_: None)
        failed.update(unseen.keys() - gatherer.inventory.differences.keys())


def _holder(
    dossier: Dossier, path: Path, may_serve: Callable[[str], bool], failed: set[ContentPair]
) -> tuple[Pair, Path] | None:
    if not (file := dossier.inventory.file_at(path)):
        return None
    likely = (
        (Pair(file, kept, matches), Path(name))
        for kept, matches in sorted(dossier.inventory.copies_of(file), key=lambda copy: dossier.ranking.rank(copy[0]))
        if Level.of(matches) is Level.PLAIN and not edited_sides(matches)[1]
        for name in islice(filter(may_serve, (kept.name, *kept.other_names)), 1)
        if _is_no_loss(evident_losses(dossier, file, [(kept, matches)]))
    )
    for pair, holder in islice(likely, MOST_TRIES):
        with suppress(Pending, Refusal):
            losses = find_losses(dossier, file, [(pair.kept, pair.matches)], is_users_choice=False)
            if _is_no_loss(losses) and contents_of(pair) not in failed:
                return pair, holder
    return None


def _is_no_loss(losses: Sequence[Loss]) -> bool:
    return all(loss.what in _OF_PLACE for loss in losses)
