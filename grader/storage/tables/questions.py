"""Teachers' own questions."""

from sqlalchemy import Boolean, Text

from grader.storage.tables.columns import belongs_to, numbered, required

questions = numbered(
    "questions",
    belongs_to("course_id", "courses", index=True),
    required("definition", Text),  # JSON
    required("in_practice", Boolean, default=False),
)
