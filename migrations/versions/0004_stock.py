"""Items drawn ahead of a quiz's start."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "stock_orders",
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        _erased_with("stock_orders", "quiz_id", "quizzes"),
        sa.PrimaryKeyConstraint("quiz_id", name="pk_stock_orders"),
    )
    op.create_index("ix_stock_orders_due_at", "stock_orders", ["due_at"])
    op.create_table(
        "stock",
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("recipe", sa.Text(), nullable=False),
        sa.Column("drawn_at", sa.DateTime(), nullable=False),
        sa.Column("items", sa.Text(), nullable=False),
        _erased_with("stock", "quiz_id", "quizzes"),
        _erased_with("stock", "student_id", "students"),
        sa.PrimaryKeyConstraint("quiz_id", "student_id", name="pk_stock"),
    )
    op.create_index("ix_stock_student_id", "stock", ["student_id"])


def _erased_with(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")
