"""Practice, mastery homework and follow-ups. Documents are JSON text, as in a quiz."""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text, UniqueConstraint

from grader.storage.tables.columns import Time, belongs_to, metadata, numbered, required

exercises = numbered(
    "practice_items",
    belongs_to("student_id", "students"),
    belongs_to("quiz_id", "quizzes", nullable=True),  # of mastery homework
    required("focus", Text),
    Column("aim", Text),  # the mistake that it was drawn to show
    required("drawn_at", Time),
    Column("outcome", Text),
    required("is_over", Boolean, default=False),
    required("item", Text),
    required("progress", Text),
    Index(None, "student_id", "focus", "id"),
    Index(None, "quiz_id", "student_id", "id"),
)

submissions = numbered(
    "practice_submissions",
    belongs_to("item_id", "practice_items", index=True),
    required("submitted_at", Time),
    required("hints", Integer),
    required("answers", Text),
    required("results", Text),
)

skills = Table(
    "practice_skills",  # kept up as they answer, so that no request need read their history
    metadata,
    belongs_to("student_id", "students", primary_key=True),
    Column("family", Text, primary_key=True),
    required("progress", Text),
)

streaks = Table(
    "mastery_streaks",
    metadata,
    belongs_to("quiz_id", "quizzes", primary_key=True),
    belongs_to("student_id", "students", primary_key=True, index=True),
    required("progress", Text),
)

follow_ups = numbered(
    "follow_ups",
    belongs_to("quiz_id", "quizzes"),
    required("family", Text),
    required("mistake", Text),
    required("title", Text),
    required("summary", Text),
    UniqueConstraint("quiz_id", "family", "mistake"),
)

follow_up_students = Table(
    "follow_up_students",
    metadata,
    belongs_to("follow_up_id", "follow_ups", primary_key=True),
    belongs_to("student_id", "students", primary_key=True, index=True),
    required("set_at", Time),
)
