from contextlib import closing

import pytest
from sqlalchemy import inspect

from grader.classroom import codes, setting, teachers
from grader.classroom.school import School
from grader.storage.backups import back_up, restore
from grader.storage.database import Database, StorageError
from grader.storage.schema import migrate
from tests.support.databases import every_row
from tests.support.questions import write
from tests.support.service import Room


@pytest.fixture(params=["to-sqlite", "to-postgresql"])
def empty(request, tmp_path):
    if request.param == "to-sqlite":
        url = f"sqlite:///{tmp_path}/empty.sqlite3"
    else:
        url = request.getfixturevalue("cluster").create_database()
    with closing(Database(url)) as database:
        yield database


@pytest.fixture
def backup(room, tmp_path):
    write(room)
    room.submit(room.start(room.quiz(), room.student("007", "शर्मा")), v_new="1")
    back_up(room.school.database, tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restored_school_is_the_same_and_carries_on(room, backup, empty):
    restore(empty, backup)
    assert every_row(empty) == every_row(room.school.database)
    moved = School(empty, room.school.now)
    [code] = codes.in_course(room.school, room.teacher, room.course_id).values()
    assert codes.sign_in(moved, code, "here") == 1
    newer = Room(moved)
    assert newer.submit(newer.start(newer.quiz(), newer.student()), v_new="1").attempt.id == 2


@pytest.mark.parametrize("kept", [0, 1])
def test_a_link_to_a_deleted_quiz_reaches_no_quiz_made_after_a_restore(room, tmp_path, empty, kept):
    *_, deleted = (room.quiz() for _ in range(kept + 1))
    setting.remove(room.school, room.teacher, deleted.id)
    back_up(room.school.database, tmp_path / "backup")
    restore(empty, tmp_path / "backup")
    assert Room(School(empty)).quiz().id == deleted.id + 1


def test_a_server_that_was_only_started_counts_as_empty(room, backup, empty):
    migrate(empty)
    assert School(empty).secret != room.school.secret
    teachers.setup_token(School(empty))
    restore(empty, backup)
    assert School(empty).secret == room.school.secret


def test_a_database_with_data_is_refused_untouched(database, backup):
    before = every_row(database)
    with pytest.raises(StorageError, match="already has data"):
        restore(database, backup)
    assert every_row(database) == before


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@pytest.mark.parametrize("kept", [0, 50, 20_000, -4096])
def test_a_backup_cut_short_restores_nothing(backup, empty, kept):
    backup.write_bytes(backup.read_bytes()[:kept])
    with pytest.raises(StorageError, match="damaged"):
        restore(empty, backup)
    assert inspect(empty.engine).get_table_names() == []


def test_a_mistyped_database_does_not_replace_a_good_backup(empty, tmp_path):
    (file := tmp_path / "good").write_text("last night's")
    with pytest.raises(StorageError, match="no Ravine database"):
        back_up(empty, file)
    assert file.read_text() == "last night's"
