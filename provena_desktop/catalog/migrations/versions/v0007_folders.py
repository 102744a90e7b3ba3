"""Folders can be marked, the journal takes files of any type, folders and links, and projects are stored."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "path_marks",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("path", sa.LargeBinary(), nullable=False, unique=True),
        sa.Column("origin", sa.LargeBinary(), nullable=False),
        sa.Column("decision", sa.Text(), nullable=False),
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("modified_ns", sa.Integer(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.add_column("moves", sa.Column("form", sa.Text(), nullable=False, server_default="file"))
    for name in "sha256", "link":
        op.add_column("moves", sa.Column(name, sa.Text()))
    for name in "folder", "together", "whole":
        op.add_column("moves", sa.Column(name, sa.LargeBinary()))
    op.add_column("moves", sa.Column("attributes", sa.JSON(none_as_null=True)))
    op.create_table(
        "projects",
        sa.Column("path", sa.LargeBinary(), primary_key=True),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("media", sa.JSON(none_as_null=True)),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("named", sa.Boolean(), nullable=False),
    )
