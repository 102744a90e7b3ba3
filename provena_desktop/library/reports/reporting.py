"""The report on a library, and the sample of matches by which the user can check it."""

import hashlib
import heapq
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from provena_desktop.catalog import files, judgements, matches
from provena_desktop.library.library import Library, Review
from provena_desktop.model.files import Status
from provena_desktop.model.groups import Group, pair_group
from provena_desktop.model.inventory import ContentPair, Inventory, pair_of
from provena_desktop.model.report import Report, folder_of, make_report
from provena_desktop.model.rules.scope import Reach
from provena_desktop.model.sample import Precision


def report(library: Library, review: Review | None = None) -> Report:
    review = review or library.review()
    others = _lengths_outside(library, review.inventory)
    return make_report(review.inventory, review.ranking, review.groups, others, _count_unread(library))


def _count_unread(library: Library) -> Counter[str]:
    """By folder, the files of which nobody knows whether they have copies."""
    followed, counts = library.folders(), library.passed_over_in()
    with library.database.read() as transaction:
        on_disk = files.load_on_disk(transaction, followed)
        lengths = {file: seconds for file, _, _, seconds in files.lengths(transaction)} if on_disk else {}
    reach, least = Reach(folders=followed), {folder.path: folder.minimum_seconds for folder in followed}
    highest = max(least.values(), default=0.0)
    for file in on_disk:
        seconds = lengths[file.id]
        is_short = seconds < highest and (folder := reach.folder_of(file)) is not None and seconds < least[folder]
        if is_short or not seconds or file.status in (Status.FAILED, Status.PENDING):
            counts[folder_of(file.name)] += 1
    return counts


def _lengths_outside(library: Library, inventory: Inventory) -> Iterator[tuple[str, float]]:
    seen = {file.stamp[:3] for file in inventory.files.values()}
    with library.database.read() as transaction:
        for file, name, stamp, seconds in files.lengths(transaction):
            is_another_name = stamp[2] and stamp in seen
            if file not in inventory.files and not is_another_name:
                seen.add(stamp)
                yield name, seconds


def save_html(library: Library, made: Report, path: Path) -> None:
    from provena_desktop.exchange.report_page import save_page

    save_page(made, precision(library), library.path.name, path)


def draw_sample(library: Library, inventory: Inventory, count: int = 20) -> list[Group]:
    """Random pairs that match and have not been judged, each as a group of two. Exact copies need no check."""
    with library.database.read() as transaction:
        judged = judgements.load_verdicts(transaction)
    secret = library.secret()
    pairs = {pair_of(content, other) for content in inventory.contents for other in inventory.partner_ids(content)}
    drawn = heapq.nsmallest(
        count, pairs - judged.keys(), lambda pair: hashlib.sha256(secret + b"%d %d" % pair).digest()
    )
    return [pair_group(inventory, *pair) for pair in drawn]


def judge(library: Library, pair: ContentPair, is_confirmed: bool) -> None:
    """Stores the user's verdict on a sampled pair. A rejected pair is also dismissed."""
    with library.database.write() as transaction:
        judgements.store_verdict(transaction, pair, is_confirmed)
        matches.set_dismissed(transaction, [pair], not is_confirmed)


def precision(library: Library) -> Precision:
    with library.database.read() as transaction:
        verdicts = judgements.load_verdicts(transaction)
    return Precision(sum(verdicts.values()), len(verdicts))
