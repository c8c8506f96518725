"""Learning platforms, what of theirs is tied to what of ours, and scores on their way back."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, Table, Text, UniqueConstraint

from grader.storage.tables.columns import Id, Time, belongs_to, metadata, numbered, required

platforms = numbered(
    "lms_platforms",
    required("issuer", Text),
    required("client_id", Text),
    required("deployment_ids", JSON),
    required("auth_url", Text),
    required("token_url", Text),
    required("jwks_url", Text),
    Column("audience", Text),
    required("hosts", JSON),
    UniqueConstraint("issuer", "client_id"),
)

leases = Table(
    "lms_leases",  # one worker at a time sends scores to a platform
    metadata,
    belongs_to("platform_id", "lms_platforms", primary_key=True),
    required("holder", Text),
    required("free_at", Time),
    required("failures", Integer, default=0),  # in a row
)

keys = Table(
    "lms_keys",
    metadata,
    Column("generation", Integer, primary_key=True, autoincrement=False),
    required("private", JSON),
    required("public", JSON),
)

contexts = numbered(
    "lms_contexts",
    belongs_to("platform_id", "lms_platforms"),
    required("deployment_id", Text),
    required("lms_id", Text),
    belongs_to("course_id", "courses", unique=True),
    required("title", Text),
    Column("members_url", Text),
    Column("sync_due_at", Time, index=True),
    required("sync_withdraws", Boolean, default=False),
    Column("synced_at", Time),
    Column("sync_fault", Text),
    UniqueConstraint("platform_id", "deployment_id", "lms_id"),
)

instructors = Table(
    "lms_instructors",
    metadata,
    Column("issuer", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    belongs_to("teacher_id", "teachers", index=True),
)

members = numbered(
    "lms_members",
    belongs_to("course_id", "courses"),
    required("issuer", Text),
    required("subject", Text),
    required("name", Text),
    Column("email", Text),
    Column("number", Text),
    belongs_to("student_id", "students", nullable=True),  # absent until the teacher says who it is
    required("confirmed", Boolean, default=False),
    required("departed", Boolean, default=False),  # a sync withdrew them, so a launch undoes it
    UniqueConstraint("course_id", "issuer", "subject"),
    UniqueConstraint("student_id", "issuer"),
)

quiz_copies = Table(
    "lms_quiz_copies",  # a copied link still names the quiz that it was first made for
    metadata,
    Column("named_id", Id, primary_key=True, autoincrement=False),
    belongs_to("course_id", "courses", primary_key=True, index=True),
    belongs_to("quiz_id", "quizzes", index=True),
)

line_items = numbered(
    "lms_line_items",
    belongs_to("context_id", "lms_contexts"),
    belongs_to("quiz_id", "quizzes", index=True),
    required("link_id", Text),
    Column("url", Text),  # absent until Ravine has made it, under `container_url`
    Column("container_url", Text),
    UniqueConstraint("context_id", "url"),
)

deliveries = Table(
    "lms_deliveries",
    metadata,
    belongs_to("line_item_id", "lms_line_items", primary_key=True),
    belongs_to("student_id", "students", primary_key=True, index=True),
    required("state", Text),
    Column("reason", Text),
    required("failures", Integer, default=0),
    required("due_at", Time),
    # What was last sent, and whether the platform is known to have taken it.
    Column("sent_at", Time),
    Column("score", Double),
    Column("max_score", Double),
    Column("completed", Boolean),
    required("accepted", Boolean, default=False),
    Index(None, "state", "due_at"),
)
