"""What a library holds, as the rows that are printed and exported."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import combinations, product

from provena_desktop.exchange.tables import Cell, Table
from provena_desktop.jobs.job import Job
from provena_desktop.kinds import medium_known
from provena_desktop.library.clearing.planning import Planner, unlisted_marks
from provena_desktop.library.gathering import Gatherer
from provena_desktop.library.library import Library
from provena_desktop.library.projects.using import known_uses
from provena_desktop.library.scan import coverage
from provena_desktop.model import spans
from provena_desktop.model.content import Content
from provena_desktop.model.files import Decision, File, Mark, Stamp
from provena_desktop.model.groups import Group, Role
from provena_desktop.model.history import MoveState
from provena_desktop.model.inventory import CROWD, Inventory
from provena_desktop.model.match import Kind, Match, exact_match, in_order
from provena_desktop.model.places.entries import WITH_ITS_FOLDER
from provena_desktop.model.places.projects import Uses
from provena_desktop.model.rules.plan import Plan, make_plan
from provena_desktop.model.stages import Reached

_NOTHING = Content(0, None)


def folder_table(library: Library) -> Table:
    rows = [
        (
            str(each.path),
            each.is_protected,
            each.online,
            ";".join(each.exclusions),
            each.minimum_seconds,
            each.by_content,
            ",".join(each.media),
        )
        for each in library.folders()
    ]
    return Table(("path", "protected", "online", "exclusions", "minimum_seconds", "by_content", "media"), rows)


def file_table(library: Library) -> Table:
    listed, reached, uses = library.files(), coverage.reached(library), known_uses(library)
    contents = library.contents({file.content for file in listed if file.content})

    def row(file: File) -> Sequence[Cell]:
        content = contents.get(file.content or 0, _NOTHING)
        facts, problem = content.facts, file.problem or ("damaged" if content.facts.damaged else "")
        measures = round(facts.seconds, 3) or None, facts.width or None, facts.height or None
        told = (
            content.sha256,
            facts.codec,
            content.taken,
            medium_known(content.method, file.name).name,
            reached.get(file.id, Reached.FULL),
            ";".join(map(str, uses.of(file.name, *file.other_names))),
        )
        return file.name, file.status, problem, file.stamp.size, *measures, *told

    columns = "path", "status", "problem", "bytes", "seconds", "width", "height", "sha256", "codec", "taken"
    return Table((*columns, "medium", "stage", "used_by"), map(row, listed))


def project_table(uses: Uses) -> Table:
    """A row for each file that a reference leads to, and one with no path if there is none."""

    def rows() -> Iterator[Sequence[Cell]]:
        for project in uses.projects:
            found = [(each.text, str(path)) for each in project.references for path in each.paths or ("",)]
            for reference, path in dict.fromkeys(found or [("", "")]):
                yield str(project.path), reference, path, project.problem, project.is_named

    return Table(("project", "reference", "path", "problem", "named"), rows())


def match_table(pairs: Iterable[tuple[str, str, Match, tuple[float, float]]]) -> Table:
    """A row for each match, given with the names of both sides and the pair's coverages."""

    def row(a: str, b: str, match: Match, coverages: tuple[float, float]) -> Sequence[Cell]:
        times = (round(value, 3) + 0.0 for value in (match.shift, *match.a.span, *match.b.span, match.speed))
        shares = (round(share, 3) for share in coverages)
        return a, b, match.kind, match.votes, *times, ";".join(in_order(match.changes)), *shares, match.rule

    times = "shift", "a_start", "a_end", "b_start", "b_end", "speed"
    columns = "a", "b", "kind", "votes", *times, "changes", "a_coverage", "b_coverage", "rule"
    return Table(columns, (row(*pair) for pair in pairs))


def lookup_table(found: Iterable[Group]) -> Table:
    """The matches that looking up clips found. Side `a` is the clip."""
    return match_table(
        (group.anchor.file.name, lane.file.name, match, (lane.anchor_coverage, lane.coverage))
        for group in found
        for lane in group.lanes[1:]
        for match in lane.matches
    )


def pair_table(library: Library) -> Table:
    """Every match between two files. Side `a` is the one whose path sorts first."""
    pairs = sorted(_file_pairs(library.inventory()), key=lambda pair: (*pair[:2], pair[2].a.span, pair[2].b.span))
    return match_table(pairs)


def _file_pairs(inventory: Inventory) -> Iterator[tuple[str, str, Match, tuple[float, float]]]:
    names = {content: sorted(file.name for file in inventory.files_of(content)) for content in inventory.contents}
    for content, own in names.items():
        if inventory.has_exact_copies(content):
            itself = exact_match(content, inventory.contents[content].facts.seconds)
            identical = combinations(own, 2) if len(own) <= CROWD else product(own[:1], own[1:])
            yield from ((a, b, itself, (1.0, 1.0)) for a, b in identical)
        for partner, matches in (
            *inventory.partners(content).items(),
            *inventory.partners(content, Kind.SOUND).items(),
        ):
            ones, others = (each if len(each) <= CROWD else each[:1] for each in (own, names[partner]))
            if ordered := [(a, b) for a, b in product(ones, others) if (a, content) < (b, partner)]:
                coverages = inventory.coverages(matches)
                yield from ((a, b, match, coverages) for a, b in ordered for match in matches)


def group_table(library: Library) -> Table:
    review = library.review()

    def unique_seconds(file: File) -> float:
        return round(spans.total(review.inventory.unique_spans(file)), 3) + 0.0

    def rows() -> Iterator[Sequence[Cell]]:
        for number, group in enumerate(review.groups, 1):
            sharpest = group.sharpest
            for lane in (lane for lane in group.lanes if lane.role is not Role.OVERLAP):
                amounts = round(lane.coverage, 3), unique_seconds(lane.file)
                is_sharpest = lane.content.id == sharpest.content.id if sharpest else None
                yield number, group.kind, lane.file.name, *amounts, group.tier, lane.role, is_sharpest

    return Table(("group", "kind", "path", "coverage", "unique_seconds", "tier", "role", "sharpest"), rows())


def decision_table(library: Library, job: Job | None = None) -> Table:
    """The keep/drop list."""
    inventory, marks = library.inventory(), library.marks()
    gatherer, running = Gatherer(library, inventory), job or Job()

    def by_footage(left: dict[int, Mark], may_stay: Callable[[File], bool]) -> Plan:
        return gatherer.answer(running, partial(make_plan, marks=left, confirmed={}, is_intact=may_stay))

    planned = Planner(library, running, gatherer).plan({}, by_footage)
    drops = {drop.file.id: drop for drop in planned.drops}

    def kept_for(file: File) -> str:
        if drop := drops.get(file.id):
            return drop.kept[0][0].name if drop.kept else ""
        holders = [
            (-inventory.coverages(matches)[0], other.name)
            for partner, matches in inventory.partners(file.content or 0).items()
            for other in inventory.files_of(partner)
            if other.id not in marks or marks[other.id].decision is Decision.KEEP
        ]
        return min(holders)[1] if holders else ""

    def row(file: File) -> Sequence[Cell]:
        mark, drop = marks[file.id], drops.get(file.id)
        kept = kept_for(file) if mark.decision is Decision.DROP else ""
        return file.name, mark.decision, mark.reason, kept, mark.by_hand, drop.why_held if drop else ""

    marked = [file for file in inventory.files.values() if file.id in marks]
    by_name = {drop.file.name: drop for drop in planned.drops}
    for each in unlisted_marks(library, {file.name for file in marked}):
        marked.append(File(each.id, str(each.path), None, Stamp(each.size, each.modified_ns, "")))
        marks[each.id] = (
            Mark(each.decision, reason=WITH_ITS_FOLDER) if each.origin != each.path else Mark(each.decision)
        )
        drops |= {each.id: drop} if (drop := by_name.get(str(each.path))) else {}
    marked.sort(key=lambda file: file.name)
    return Table(("path", "decision", "reason", "kept_path", "by_hand", "held"), map(row, marked))


def batch_table(library: Library) -> Table:
    rows = []
    for batch in library.batches():
        moved = batch.moved
        time = datetime.fromtimestamp(batch.time).astimezone().isoformat(timespec="seconds")
        counts = len(moved), sum(move.size for move in moved), len(batch.having(MoveState.HELD))
        rows.append((batch.id, time, batch.state, *counts, "undo" if batch.is_being_undone else "apply"))
    return Table(("batch", "time", "state", "files", "bytes", "held", "action"), rows)


def move_table(library: Library) -> Table:
    rows = [
        (
            batch.id,
            str(move.source),
            move.state,
            str(move.target or ""),
            move.size,
            move.note,
            move.form,
            move.link or "",
        )
        for batch in library.batches()
        for move in (
            *batch.moves,
            *batch.renames,
            *(each for each in batch.structure if each.state is not MoveState.HELD),
        )
    ]
    return Table(("batch", "path", "state", "moved_to", "bytes", "note", "form", "link"), rows)
