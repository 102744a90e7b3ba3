"""The report on a library, and the sample of matches by which the user can check it."""

import hashlib
import heapq
from collections import Counter
from pathlib import Path

from provena_desktop.catalog import files, judgements, matches
from provena_desktop.catalog.grouping import one_pass
from provena_desktop.library.library import Library, Review
from provena_desktop.library.pages import review_by_pages
from provena_desktop.model.advice.sample import Precision
from provena_desktop.model.files import File, Status
from provena_desktop.model.groups import Group, pair_group
from provena_desktop.model.inventory import ContentPair, Inventory, pair_of
from provena_desktop.model.report import Report, Summing, folder_of
from provena_desktop.model.rules.scope import Reach


def report(library: Library, review: Review | None = None) -> Report:
    """Unless a whole review is at hand, it goes through the library page by page."""
    summing, followed, chosen = Summing(), library.folders(), library.settings()
    ids, stamps = set[int](), set[tuple[int, int, str]]()

    def is_new(file: int, stamp: tuple[int, int, str]) -> bool:
        """Hard links count once."""
        is_known = file in ids or stamp in stamps
        if stamp[2]:
            stamps.add(stamp)
        return not is_known

    with one_pass.read(library.database) as transaction:
        for page in [review] if review else review_by_pages(transaction, followed, chosen):
            summing.add(page.inventory, page.ranking, page.groups)
            ids.update(page.inventory.files)
            stamps.update(file.stamp[:3] for file in page.inventory.files.values() if file.stamp.identity)
        lengths = one_pass.lengths(transaction)
        summing.add_lengths((name, seconds) for file, name, stamp, seconds in lengths if is_new(file, stamp))
    return summing.report(_count_unread(library))


def _count_unread(library: Library) -> Counter[str]:
    """By folder, the files of which nobody knows whether they have copies."""
    followed, counts = library.folders(), library.passed_over_in()
    with library.database.read() as transaction:
        on_disk = files.load_on_disk(transaction, followed)
        ids = {file.id for file in on_disk}
        lengths = {file: seconds for file, _, _, seconds in one_pass.lengths(transaction) if file in ids} if ids else {}
    reach, least = Reach(folders=followed), {folder.path: folder.minimum_seconds for folder in followed}
    highest = max(least.values(), default=0.0)

    def is_short(file: File, seconds: float) -> bool:
        return 0 < seconds < highest and (folder := reach.folder_of(file)) is not None and seconds < least[folder]

    for file in on_disk:
        seconds = lengths[file.id]
        if seconds is None or file.status in (Status.FAILED, Status.PENDING) or is_short(file, seconds):
            counts[folder_of(file.name)] += 1
    return counts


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
