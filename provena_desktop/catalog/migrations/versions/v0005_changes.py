"""A log of the contents whose groups may have changed."""

import sqlalchemy as sa
from alembic import op

from provena_desktop.catalog.grouping.triggers import TRIGGERS

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table("changes", sa.Column("id", sa.Integer(), primary_key=True), sa.Column("video", sa.Integer()))
    for trigger in TRIGGERS:
        op.execute(trigger)
