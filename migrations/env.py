"""Runs the migrations inside the caller's transaction."""

from alembic import context

from grader.storage.tables import all_tables

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
