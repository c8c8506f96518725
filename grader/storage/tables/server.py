"""What belongs to the whole server: its secrets, tokens, one-time links and throttles."""

from sqlalchemy import JSON, Boolean, Column, Integer, Table, Text

from grader.storage.tables.columns import Time, belongs_to, metadata, numbered, required

server_secrets = Table(
    "server_secrets",
    metadata,
    Column("name", Text, primary_key=True),
    required("value", Text),
)

tokens = numbered(
    "tokens",
    required("name", Text),
    required("digest", Text, unique=True),
    belongs_to("teacher_id", "teachers", nullable=True),  # with the course, absent if server-wide
    belongs_to("course_id", "courses", nullable=True),
    required("read_only", Boolean, default=False),
    required("created_at", Time),
)

links = Table(
    "links",
    metadata,
    Column("digest", Text, primary_key=True),
    required("purpose", Text),
    required("detail", JSON),
    required("expires_at", Time, index=True),
)

throttles = Table(
    "throttles",
    metadata,
    Column("digest", Text, primary_key=True),
    required("uses", Integer),
    required("expires_at", Time, index=True),
)

replies = Table(
    "replies",
    metadata,
    belongs_to("token_id", "tokens", primary_key=True),
    Column("key", Text, primary_key=True),
    required("asked", Text),
    required("reply", Text),
    required("expires_at", Time, index=True),
)
