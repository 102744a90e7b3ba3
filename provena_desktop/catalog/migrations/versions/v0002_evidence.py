"""Parts and proofs are stored, companions are moved, and a folder can be searched by its files' content."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _video(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), sa.ForeignKey("videos.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.add_column("folders", sa.Column("by_content", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("videos", sa.Column("parts_version", sa.Integer()))
    op.add_column("videos", sa.Column("taken", sa.Text()))
    op.add_column("videos", sa.Column("extras", sa.Integer()))
    op.create_table("parts", _video("video"), sa.Column("listed", sa.Text(), nullable=False))
    op.create_table("proofs", _video("dropped"), _video("kept"), sa.Column("found", sa.JSON(), nullable=False))
    # The first release did not say who chose a move, so each is judged as strictly as a suggestion.
    op.add_column("moves", sa.Column("by_hand", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("moves", sa.Column("companion_of", sa.Integer()))
    op.execute("DELETE FROM differences")  # its frame checks are made again
