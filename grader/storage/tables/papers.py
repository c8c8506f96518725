"""Papers as they were printed, so that their key matches them whatever changes later."""

from sqlalchemy import Column, Double, Integer, Table, Text

from grader.storage.tables.columns import Time, belongs_to, metadata, numbered, required

paper_sets = numbered(
    "paper_sets",
    belongs_to("quiz_id", "quizzes", index=True),
    required("title", Text),
    Column("section", Text),
    required("made_at", Time),
)

papers = numbered(
    "papers",
    belongs_to("set_id", "paper_sets", index=True),
    belongs_to("student_id", "students", index=True),
    required("external_id", Text),
    required("name", Text),
    Column("section", Text),
    belongs_to("attempt_id", "attempts", nullable=True, index=True),  # which holds its marks
)

paper_items = Table(
    "paper_items",
    metadata,
    belongs_to("paper_id", "papers", primary_key=True),
    Column("position", Integer, primary_key=True),
    required("entry", Text),
    required("points", Double),
    required("item", Text),
)
