"""The rows of `compare` and `duplicate-folders`."""

from collections.abc import Iterable

from provena_desktop.exchange.tables import Table
from provena_desktop.model.messages import Message
from provena_desktop.model.places.comparison import Comparison, State
from provena_desktop.model.places.repeats import Repeat


def comparison_table(comparison: Comparison) -> Table:
    """What is not known is `only_here`, so that a script which looks for that state does not take it for safe."""
    rows = []
    for row in comparison.rows:
        is_known = row.state is not State.NOT_KNOWN
        state, note = (row.state, row.note) if is_known else (State.ONLY_HERE, Message("not known: {0}", row.note))
        other = str(row.other) if row.other else None
        rows.append((str(row.path), row.side, state, other, row.size, is_known, note or None))
    return Table(("path", "side", "state", "other", "bytes", "known", "note"), rows)


def repeat_table(repeats: Iterable[Repeat]) -> Table:
    columns = "folder", "other", "relation", "files", "unique_files", "reclaimable_bytes", "known", "note"
    rows = [
        (
            *(str(each.folder), str(each.other), each.relation, each.files, each.unique_files, each.reclaimable_bytes),
            not each.unknown_files,
            Message("not known: {0}", each.cause) if each.unknown_files else None,
        )
        for each in repeats
    ]
    return Table(columns, rows)
