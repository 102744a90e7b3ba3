"""A folder can be searched by its files' content."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("folders", sa.Column("by_content", sa.Boolean(), nullable=False, server_default="0"))
