"""The tables. A test checks that the migrations arrive at exactly these.

The stored names `videos`, `video` and `looks` are those of the first release. The code calls them `contents`,
`content` and `features`.
"""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    event,
    text,
)

from provena_desktop.catalog.grouping.triggers import TRIGGERS

REVISION = "0008"
APPLICATION_ID = int.from_bytes(b"Prov")
"""SQLite keeps this in the file's header, to tell a library from another program's database."""

metadata = MetaData()


def _content(name: str, primary_key: bool = True) -> Column[int]:
    stored_name, link = "video" if name == "content" else name, ForeignKey("videos.id", ondelete="CASCADE")
    return Column(stored_name, link, key=name, primary_key=primary_key, nullable=False)


settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

folders = Table(
    "folders",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("path", LargeBinary, nullable=False, unique=True),
    Column("protected", Boolean, nullable=False),
    Column("exclusions", JSON, nullable=False),
    Column("minimum_seconds", Float, nullable=False),
    Column("by_content", Boolean, nullable=False, server_default="0"),
    Column("media", Text, nullable=False, server_default="video"),  # their names, joined by commas
)

contents = Table(
    "videos",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("sha256", Text, unique=True),
    Column("public_id", Text, unique=True),  # an imported content's ID, a space, and a checksum of its hashes
    Column("seconds", Float),
    Column("facts", JSON(none_as_null=True)),
    Column("problem", Text),
    Column("method", Integer),  # of its fingerprint; null until it is decoded
    Column("rate", Float),  # of its samples; null if it has no length
    Column("serial", Integer, unique=True),  # its number in the index; null until it is matched
    Column("orphaned_at", Float),  # when its last file was found gone
    Column("parts_version", Integer),  # null until its parts are listed
    Column("taken", Text),
    Column("extras", Integer),
    Column("size", Integer),
    sqlite_autoincrement=True,
)

parts = Table("parts", metadata, _content("content"), Column("listed", Text, nullable=False))

fingerprints = Table(
    "fingerprints",
    metadata,
    _content("content"),
    Column("times", LargeBinary, nullable=False),
    Column("hashes", LargeBinary, nullable=False),
    Column("quality", LargeBinary, nullable=False),
    Column("looks", LargeBinary, key="features"),
)

# The fingerprints of videos' sound. One that has no sound to read has only its method.
soundtracks = Table(
    "soundtracks",
    metadata,
    _content("content"),
    Column("method", Integer, nullable=False),
    Column("facts", JSON(none_as_null=True)),
    *(Column(name, LargeBinary) for name in ("times", "hashes", "quality", "features")),
)

# Each recording and soundtrack, with its number in the index of sounds: null until it is matched.
sounds = Table("sounds", metadata, _content("content"), Column("serial", Integer, unique=True))

thumbnails = Table("thumbnails", metadata, _content("content"), Column("jpeg", LargeBinary, nullable=False))

# One row for each name of a file. An imported content has one too, with no folder.
files = Table(
    "files",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("path", LargeBinary, nullable=False),
    Column("folder", ForeignKey("folders.id", ondelete="CASCADE")),
    Column("size", Integer, nullable=False),
    Column("modified_ns", Integer, nullable=False),
    Column("identity", Text, nullable=False),
    Column("links", Integer, nullable=False),
    Column("video", ForeignKey("videos.id"), key="content", index=True),
    Column("problem", Text),
    Column("peek", Integer),  # a checksum of a little of it; null unless another file has had its size
    Index("ix_files_path", "path", unique=True, sqlite_where=text("folder IS NOT NULL")),
    sqlite_autoincrement=True,
)

glimpses = Table(
    "glimpses",
    metadata,
    Column("file", ForeignKey("files.id", ondelete="CASCADE"), primary_key=True),
    Column("hashes", LargeBinary, nullable=False),
    Column("tokens", LargeBinary, nullable=False),
)

marks = Table(
    "marks",
    metadata,
    Column("file", ForeignKey("files.id", ondelete="CASCADE"), primary_key=True),
    Column("decision", Text, nullable=False),
    Column("by_hand", Boolean, nullable=False),
    Column("reason", Text, nullable=False),
)

# What lay in a folder when it was marked: files of any type, folders and symlinks.
path_marks = Table(
    "path_marks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("path", LargeBinary, nullable=False, unique=True),
    Column("origin", LargeBinary, nullable=False),
    Column("decision", Text, nullable=False),
    Column("form", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("modified_ns", Integer, nullable=False),
    sqlite_autoincrement=True,
)

# Pairs that the index proposed and that are still to be compared.
candidates = Table(
    "candidates",
    metadata,
    _content("query"),
    _content("target"),
    Column("slices", Integer, nullable=False),  # a bit for each part of the query that agrees
    Index("ix_candidates_target", "target"),
)

# Likewise, the pairs of a soundtrack and another sound.
sound_candidates = Table(
    "sound_candidates",
    metadata,
    _content("query"),
    _content("target"),
    Column("votes", Integer, nullable=False),
    Index("ix_sound_candidates_target", "target"),
)

matches = Table(
    "matches",
    metadata,
    Column("id", Integer, primary_key=True),
    _content("a", primary_key=False),
    _content("b", primary_key=False),
    Column("rule", Text, nullable=False),
    *(Column(name, Float, nullable=False) for name in ("a_start", "a_end", "b_start", "b_end", "distance", "detail")),
    *(Column(name, Integer, nullable=False) for name in ("votes", "samples")),
    *(Column(name, Text, nullable=False) for name in ("changes", "a_edits", "b_edits")),
    *(Column(name, Boolean, nullable=False) for name in ("a_own_sound", "b_own_sound")),
    Column("motion", Float),
    Column("framing", JSON(none_as_null=True)),
    Index("ix_matches_a", "a"),
    Index("ix_matches_b", "b"),
)

# The contents whose groups may have changed, the latest last. It has no foreign key, since a content's going counts.
changes = Table(
    "changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("video", Integer, key="content"),
)

dismissals = Table("dismissals", metadata, _content("a"), _content("b"))

differences = Table(
    "differences", metadata, _content("dropped"), _content("kept"), Column("found", JSON, nullable=False)
)

proofs = Table("proofs", metadata, _content("dropped"), _content("kept"), Column("found", JSON, nullable=False))

verdicts = Table("verdicts", metadata, _content("a"), _content("b"), Column("confirmed", Boolean, nullable=False))

opinions = Table(
    "opinions",
    metadata,
    Column("id", Integer, primary_key=True),
    _content("a", primary_key=False),
    _content("b", primary_key=False),
    Column("model", Text, nullable=False),
    Column("prompt", Integer, nullable=False),
    Column("answer", Text, nullable=False),
    Column("reason", Text, nullable=False),
)

embeddings = Table("embeddings", metadata, _content("content"), Column("model", Text, primary_key=True))

shots = Table(
    "shots",
    metadata,
    _content("content"),
    Column("model", Text, primary_key=True),
    Column("time", Float, primary_key=True),
    Column("vector", LargeBinary, nullable=False),
    Column("jpeg", LargeBinary, nullable=False),
)

projects = Table(
    "projects",
    metadata,
    Column("path", LargeBinary, primary_key=True),
    Column("version", Text, nullable=False),
    Column("media", JSON(none_as_null=True)),  # its references; null for a file that is only named like a project
    Column("problem", Text, nullable=False),
    Column("named", Boolean, nullable=False),
)

batches = Table(
    "batches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("time", Float, nullable=False),
    Column("quarantine", LargeBinary),
    sqlite_autoincrement=True,
)

moves = Table(
    "moves",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("batch", ForeignKey("batches.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("source", LargeBinary, nullable=False),
    Column("video", ForeignKey("videos.id", ondelete="SET NULL"), key="content", index=True),
    Column("size", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("target", LargeBinary),
    Column("in_trash", Boolean, nullable=False),
    Column("confirmed", JSON, nullable=False),
    Column("note", Text, nullable=False),
    Column("by_hand", Boolean, nullable=False, server_default="0"),
    Column("companion_of", Integer),  # the move of the file that this one went with
    Column("kept", LargeBinary),  # the paths of the files that stayed for it, joined by zero bytes
    Column("takes_name_of", Integer),  # for a keeper and its companions, the move of the dropped file
    Column("form", Text, nullable=False, server_default="file"),
    Column("sha256", Text),
    Column("link", Text),
    *(Column(name, LargeBinary) for name in ("folder", "together", "whole")),
    Column("attributes", JSON(none_as_null=True)),
)


@event.listens_for(metadata, "after_create")
def _create_triggers(_: MetaData, connection: Connection, **__: object) -> None:
    for trigger in TRIGGERS:
        connection.exec_driver_sql(trigger)
