import pytest
from sqlalchemy import func, insert, select

from grader.storage.tables.people import courses

COUNT = select(func.count()).select_from(courses)


def test_a_failure_undoes_the_whole_of_a_nested_write(database):
    with pytest.raises(ZeroDivisionError), database.write():
        with database.write() as inner:
            inner.execute(insert(courses).values(title="Half done"))
        raise ZeroDivisionError
    with database.read() as connection:
        assert connection.scalar(COUNT) == 0


def test_others_see_a_write_only_once_it_ends(database):
    with database.engine.connect() as other:
        with database.write() as connection:
            connection.execute(insert(courses).values(title="New"))
            assert (connection.scalar(COUNT), other.scalar(COUNT)) == (1, 0)
        assert other.scalar(COUNT) == 1
