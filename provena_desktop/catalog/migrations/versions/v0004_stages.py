"""A scan has stages: contents know their size, and files keep a peek and a glimpse until they are read in full."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("videos", sa.Column("size", sa.Integer()))
    op.add_column("files", sa.Column("peek", sa.Integer()))
    op.create_table(
        "glimpses",
        sa.Column("file", sa.Integer(), sa.ForeignKey("files.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("hashes", sa.LargeBinary(), nullable=False),
        sa.Column("tokens", sa.LargeBinary(), nullable=False),
    )
    # Other contents get their size when a file of theirs goes, which spares a large library the wait.
    op.execute(
        "UPDATE videos SET size = (SELECT max(size) FROM moves WHERE video = videos.id)"
        " WHERE id IN (SELECT video FROM moves)"
    )
