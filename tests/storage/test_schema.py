import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from grader.storage import schema
from grader.storage.database import StorageError
from grader.storage.tables import all_tables

NEXT_RELEASE = """
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    op.execute("CREATE TABLE added (n INTEGER)")
    op.execute("{statement}")
"""


@pytest.fixture
def next_release(database, tmp_path, monkeypatch):
    """Adds a migration that runs a statement, and gives the revision that it follows."""

    def add(statement):
        with database.read() as connection:
            head = schema.revision_of(connection)
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        script = NEXT_RELEASE.format(head=head, statement=statement)
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        return head

    return add


def test_the_migrations_build_the_tables_that_the_code_uses(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []


def test_a_newer_database_is_refused(database):
    with database.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(StorageError, match="newer Ravine"):
        schema.migrate(database)


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
def test_sqlite_is_copied_aside_before_a_migration(room, database, next_release):
    head = next_release("UPDATE courses SET title = 'Migrated'")
    schema.migrate(database)
    with closing(sqlite3.connect(f"{database.file}.was-{head}")) as aside:
        assert aside.execute("SELECT title FROM courses").fetchall() == [("Test 101",)]


def test_a_migration_that_fails_changes_nothing(database, next_release):
    next_release("SELECT missing FROM courses")
    with pytest.raises(Exception, match="missing"):
        schema.migrate(database)
    assert "added" not in inspect(database.engine).get_table_names()
