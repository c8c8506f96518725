"""Printed papers."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "paper_sets",
        sa.Column("id", Id, nullable=False),
        sa.Column("quiz_id", Id, nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("section", sa.Text(), nullable=True),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        _erased_with("paper_sets", "quiz_id", "quizzes"),
        sa.PrimaryKeyConstraint("id", name="pk_paper_sets"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_paper_sets_quiz_id", "paper_sets", ["quiz_id"])
    op.create_table(
        "papers",
        sa.Column("id", Id, nullable=False),
        sa.Column("set_id", Id, nullable=False),
        sa.Column("student_id", Id, nullable=False),
        sa.Column("external_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("section", sa.Text(), nullable=True),
        sa.Column("attempt_id", Id, nullable=True),
        _erased_with("papers", "set_id", "paper_sets"),
        _erased_with("papers", "student_id", "students"),
        _erased_with("papers", "attempt_id", "attempts"),
        sa.PrimaryKeyConstraint("id", name="pk_papers"),
        sqlite_autoincrement=True,
    )
    for column in ("set_id", "student_id", "attempt_id"):
        op.create_index(f"ix_papers_{column}", "papers", [column])
    op.create_table(
        "paper_items",
        sa.Column("paper_id", Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.Column("points", sa.Double(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        _erased_with("paper_items", "paper_id", "papers"),
        sa.PrimaryKeyConstraint("paper_id", "position", name="pk_paper_items"),
    )


def _erased_with(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = f"fk_{table}_{column}"
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")
