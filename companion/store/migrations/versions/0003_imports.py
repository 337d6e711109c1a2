"""Imports under way."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "imports",
        sa.Column("request_id", sa.Text, nullable=False),
        sa.Column("group_id", sa.Integer),
        sa.Column("percent", sa.Integer, nullable=False),
        sa.Column("heard", sa.DateTime, nullable=False),
        sa.Column("code", sa.Text),
        sa.Column("fault", sa.Text),
        sa.PrimaryKeyConstraint("request_id", name="pk_imports"),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name="fk_imports_group_id", ondelete="SET NULL"
        ),
    )
