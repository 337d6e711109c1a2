"""Whether a merge has replaced the copy of a game that counted."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    replaced = sa.Column("replaced", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("games", replaced)
