"""Videos' soundtracks are fingerprinted, and sounds have an index and candidates of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _content(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), sa.ForeignKey("videos.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "soundtracks",
        _content("video"),
        sa.Column("method", sa.Integer(), nullable=False),
        sa.Column("facts", sa.JSON(none_as_null=True)),
        *(sa.Column(name, sa.LargeBinary()) for name in ("times", "hashes", "quality", "features")),
    )
    op.create_table("sounds", _content("video"), sa.Column("serial", sa.Integer(), unique=True))
    op.create_table(
        "sound_candidates", _content("query"), _content("target"), sa.Column("votes", sa.Integer(), nullable=False)
    )
    op.create_index("ix_sound_candidates_target", "sound_candidates", ["target"])
