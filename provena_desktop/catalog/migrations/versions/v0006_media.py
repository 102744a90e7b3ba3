"""Each folder has its media. Those that are followed already keep to video."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("folders", sa.Column("media", sa.Text(), nullable=False, server_default="video"))
