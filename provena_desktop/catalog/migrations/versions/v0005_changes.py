"""A log of the contents whose groups may have changed."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# The triggers as this revision made them. Later revisions change the live list, never this one.
_LENGTH = 200_000


def _log(name: str, event: str, *contents: str) -> str:
    # `INSERT ... SELECT` would open a temporary table for each row, and take several times as long.
    steps = "".join(f"INSERT INTO changes (video) VALUES ({each});" for each in contents)
    return f"CREATE TRIGGER {name} {event} BEGIN {steps} END"


def _log_rows(table: str, *contents: str) -> list[str]:
    """Logs these contents of each row that is added, changed or deleted. In each, `{}` stands for the row."""
    return [
        _log(f"{table}_{event}", f"AFTER {event} ON {table}", *(each.format(row) for row in rows for each in contents))
        for event, rows in (("insert", ["NEW"]), ("update", ["OLD", "NEW"]), ("delete", ["OLD"]))
    ]


# A row that another of its path replaces goes without setting off a trigger of its own.
_REPLACED = "(SELECT video FROM files WHERE path = NEW.path AND folder IS NOT NULL)"
_OF_FILE = "path, folder, size, modified_ns, identity, links, video, problem"

_TRIGGERS = [
    # An imported file comes with a new content, which is in no group until it has a match.
    _log(
        "files_insert",
        f"BEFORE INSERT ON files WHEN NEW.folder IS NOT NULL AND coalesce(NEW.video, {_REPLACED})",
        "NEW.video",
        _REPLACED,
    ),
    _log("files_rename", f"BEFORE UPDATE OF path, folder ON files WHEN {_REPLACED}", _REPLACED),
    _log("files_update", f"AFTER UPDATE OF {_OF_FILE} ON files WHEN NEW.video", "NEW.video"),
    _log("files_leave", "AFTER UPDATE OF video ON files WHEN OLD.video", "OLD.video"),
    _log("files_delete", "AFTER DELETE ON files WHEN OLD.video", "OLD.video"),
    _log("videos_update", "AFTER UPDATE OF sha256, seconds, facts, problem, method, taken, extras ON videos", "NEW.id"),
    *_log_rows("matches", "{}.a", "{}.b"),
    *_log_rows("dismissals", "{}.a", "{}.b"),
    *_log_rows("differences", "{}.dropped"),
    *_log_rows("marks", "(SELECT video FROM files WHERE id = {}.file)"),
    f"CREATE TRIGGER changes_insert AFTER INSERT ON changes WHEN NEW.id % 1000 = 0"
    f" BEGIN DELETE FROM changes WHERE id <= NEW.id - {_LENGTH}; END",
]


def upgrade() -> None:
    op.create_table("changes", sa.Column("id", sa.Integer(), primary_key=True), sa.Column("video", sa.Integer()))
    for trigger in _TRIGGERS:
        op.execute(trigger)
