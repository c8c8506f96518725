"""Teachers, courses and students."""

from sqlalchemy import JSON, Boolean, Column, Table, Text, UniqueConstraint

from grader.storage.tables.columns import Time, belongs_to, metadata, numbered, required

teachers = numbered(
    "teachers",
    required("name", Text),
    Column("email", Text, unique=True),  # with the password, absent if they only come from an LMS
    Column("password_hash", Text),
    required("is_admin", Boolean, default=False),
    required("nonce", Text),  # replacing it ends their sessions
)

courses = numbered(
    "courses",
    required("title", Text),
    required("timezone", Text, default="UTC"),
    Column("join_code", Text, unique=True),
    required("missing_is_zero", Boolean, default=False),
    required("simulated", Boolean, default=False),
    required("claimable", Boolean, default=False),  # a script made it, and no LMS has tied it yet
    Column("scores_as_of", Time),  # the latest time that the feed of scores has vouched for
)

staff = Table(
    "staff",
    metadata,
    belongs_to("course_id", "courses", primary_key=True),
    belongs_to("teacher_id", "teachers", primary_key=True, index=True),
    required("role", Text),
)

students = numbered(
    "students",
    belongs_to("course_id", "courses"),
    required("external_id", Text),
    required("name", Text),
    Column("email", Text),
    Column("section", Text),
    required("withdrawn", Boolean, default=False),
    required("self_joined", Boolean, default=False),  # so nobody has vouched for their details
    required("roster_fields", JSON, default=dict),  # what an LMS needs to import scores again
    required("nonce", Text),  # replacing it changes their code and ends their sessions
    required("code_digest", Text, unique=True),
    UniqueConstraint("course_id", "external_id"),
)
