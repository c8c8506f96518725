"""Quizzes and what students do on them. Documents are JSON text, which the classroom decodes."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from grader.storage.tables.columns import Id, Time, belongs_to, metadata, numbered, required

quizzes = numbered(
    "quizzes",
    belongs_to("course_id", "courses", index=True),
    required("plan", Text),
    required("release", Text, default="auto"),
    required("extra_time_s", Integer, default=0),  # for everyone
    Column("last_end_at", Time),  # when the last student's time is up
)

closures = Table(
    "closures",  # of the public pages, for the length of an exam
    metadata,
    belongs_to("quiz_id", "quizzes", primary_key=True),
    required("starts_at", Time),
    required("ends_at", Time, index=True),
)

extensions = Table(
    "extensions",
    metadata,
    belongs_to("quiz_id", "quizzes", primary_key=True),
    belongs_to("student_id", "students", primary_key=True, index=True),
    required("extra_time_s", Integer),
    required("extra_attempts", Integer),
    Column("due_at", Time),
    Column("closes_at", Time),
    required("excused", Boolean),
)

_UNFINISHED = text("finished_at IS NULL")

attempts = numbered(
    "attempts",
    belongs_to("quiz_id", "quizzes"),
    belongs_to("student_id", "students", index=True),
    required("number", Integer),
    required("started_at", Time),
    Column("ends_at", Time),  # what the countdown shows
    Column("expires_at", Time),  # the same, with any grace
    Column("finished_at", Time),
    required("timed_out", Boolean, default=False),
    required("revealed", Boolean, default=False),  # the student has been shown a solution
    required("score", Double),
    required("max_score", Double),
    required("scheme", Text),
    required("progress", Text),  # derived from the log, and kept so that a submit need not read it
    UniqueConstraint("quiz_id", "student_id", "number"),
    Index(None, "expires_at", sqlite_where=_UNFINISHED, postgresql_where=_UNFINISHED),
)

attempt_items = Table(
    "attempt_items",
    metadata,
    belongs_to("attempt_id", "attempts", primary_key=True),
    Column("position", Integer, primary_key=True),
    required("item", Text),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Id, primary_key=True),  # only orders them, so SQLite need keep no counter
    belongs_to("attempt_id", "attempts", index=True),
    required("position", Integer),
    required("source", Text),
    required("submitted_at", Time),
    required("sequence", BigInteger),
    required("hints", Integer),
    required("answers", Text),
    required("results", Text),  # as they were then; a regrade does not rewrite them
)

drafts = Table(
    "drafts",
    metadata,
    belongs_to("attempt_id", "attempts", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("late", Boolean, primary_key=True),
    required("typed", Text),
    required("sequence", BigInteger),
    required("saved_at", Time),
)

dismissals = Table(
    "dismissals",  # of text that was never marked, and that a teacher has chosen to leave so
    metadata,
    belongs_to("attempt_id", "attempts", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("sequence", BigInteger, primary_key=True),
)

overrides = numbered(
    "overrides",
    belongs_to("attempt_id", "attempts", index=True),
    required("position", Integer),
    required("part", Text),
    Column("credit", Double),  # a share of the part's points; absent to lift an override
    required("reason", Text),
    required("author", Text),
    required("created_at", Time),
)

flags = Table(
    "flags",
    metadata,
    belongs_to("attempt_id", "attempts", primary_key=True),
    Column("position", Integer, primary_key=True),
    required("note", Text),
    required("raised_at", Time),
    Column("reply", Text),
    Column("resolved_at", Time),
)

scores = Table(
    "scores",
    metadata,
    belongs_to("quiz_id", "quizzes", primary_key=True),
    belongs_to("student_id", "students", primary_key=True, index=True),
    required("score", Double),
    required("max_score", Double),
    required("updated_at", Time),
    required("unreported", Boolean),  # changed since the feed of scores last looked
    required("unsent", Boolean),  # the outbox: changed since grade return last looked
    Index(None, "quiz_id", sqlite_where=text("unsent = 1"), postgresql_where=text("unsent")),
)

events = numbered(
    "events",
    belongs_to("course_id", "courses", index=True),
    belongs_to("quiz_id", "quizzes", nullable=True, index=True),
    belongs_to("student_id", "students", nullable=True, index=True),
    belongs_to("attempt_id", "attempts", nullable=True, index=True),
    Column("position", Integer),
    required("routine", Boolean, default=False),  # shown on its attempt, not in the quiz's log
    required("author", Text),
    required("summary", Text),
    required("created_at", Time),
)
