"""Items drawn before their student starts. Nobody has seen them, so any may be thrown away."""

from sqlalchemy import Table, Text

from grader.storage.tables.columns import Time, belongs_to, metadata, required

stock_orders = Table(
    "stock_orders",
    metadata,
    belongs_to("quiz_id", "quizzes", primary_key=True),
    required("due_at", Time, index=True),  # when a worker next sees to it
    required("ends_at", Time),
)

stock = Table(
    "stock",
    metadata,
    belongs_to("quiz_id", "quizzes", primary_key=True),
    belongs_to("student_id", "students", primary_key=True, index=True),
    required("recipe", Text),
    required("drawn_at", Time),
    required("items", Text),
)
