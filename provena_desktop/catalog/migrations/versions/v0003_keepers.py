"""A move names the files that stayed for it, and a keeper can take a dropped file's name."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("moves", sa.Column("kept", sa.LargeBinary()))
    op.add_column("moves", sa.Column("takes_name_of", sa.Integer()))
