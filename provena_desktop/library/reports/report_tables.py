"""The report, related shots and second opinions, as the rows that are printed."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from provena_desktop.exchange.tables import Cell, Table
from provena_desktop.model.advice.opinions import Opinion
from provena_desktop.model.advice.related import RelatedGroup
from provena_desktop.model.inventory import ContentPair, Inventory
from provena_desktop.model.report import ALL, Figure, FolderFigure, Report

_STILLS = "duplicate_photos", "similar_photos"


def _by_folder(report: Report) -> Table:
    def row(name: str, each: FolderFigure) -> Sequence[Cell]:
        times = (round(seconds, 3) + 0.0 for seconds in (each.seconds, each.duplicate_seconds, each.similar_seconds))
        shares = (round(each.share(seconds), 4) for seconds in (each.duplicate_seconds, each.repeated_seconds))
        stills = each.stills, *_stills(each)
        return name, each.files, *times, each.reclaimable_bytes, *shares, each.unread_files, *stills

    sums = "files", "seconds", "duplicate_seconds", "similar_seconds", "reclaimable_bytes"
    rows = (row(*item) for item in [*report.folders.items(), (ALL, report.total)])
    shares = "duplicate_share", "duplicate_or_similar_share"
    return Table(("folder", *sums, *shares, "unread_files", "photos", *_STILLS), rows)


def _stills(figure: Figure) -> tuple[int, int]:
    return figure.duplicate_stills, figure.similar_stills


def _figure_table(columns: Sequence[str], figures: Iterable[tuple[Sequence[str], Figure]]) -> Table:
    rows: Iterable[Sequence[Cell]] = (
        (*names, len(each.file_ids), round(each.duplicate_seconds, 3), round(each.similar_seconds, 3), *_stills(each))
        for names, each in figures
    )
    return Table((*columns, "files", "duplicate_seconds", "similar_seconds", *_STILLS), rows)


REPORT_TABLES: dict[str, Callable[[Report], Table]] = {
    "folder": _by_folder,
    "change": lambda report: _figure_table(["change"], (([key], each) for key, each in report.changes.items())),
    "flow": lambda report: _figure_table(["folder", "source_folder"], report.flows.items()),
    "clip": lambda report: _figure_table(["path"], (([clip.name], each) for clip, each in report.most_copied.items())),
}


def related_table(groups: Iterable[RelatedGroup]) -> Table:
    rows = (
        (number, shot.file.name, round(shot.time, 3), similarity)
        for number, group in enumerate(groups, 1)
        for shot, similarity in group
    )
    return Table(("group", "path", "time", "similarity"), rows)


def opinion_table(inventory: Inventory, opinions: Mapping[ContentPair, Opinion]) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (
            *sorted(inventory.files_of(content)[0].name for content in pair),
            each.answer,
            each.reason,
            each.model,
            each.prompt,
        )
        for pair, each in opinions.items()
        if all(map(inventory.files_of, pair))
    ]
    return Table(("a", "b", "answer", "reason", "model", "prompt"), sorted(rows))
