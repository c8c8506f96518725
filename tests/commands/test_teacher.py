from click.testing import CliRunner

from grader.classroom import teachers
from grader.cli import main


def run(settings, *arguments, typed=None):
    where = {
        "RAVINE_DATA_DIR": str(settings.data_dir),
        "RAVINE_DATABASE_URL": settings.database_url,
    }
    return CliRunner().invoke(main, ["teacher", *arguments], input=typed, env=where)


def test_list(settings, room):
    assert run(settings, "list").stdout == f"{room.email}\tTest Teacher\tadministrator\n"


def test_a_reset_password_works_and_ends_their_sessions(settings, room, visit):
    browser = visit(room.teacher)
    result = run(settings, "reset-password", room.email.upper(), typed="a new password\n" * 2)
    assert result.exit_code == 0
    assert (
        teachers.sign_in(room.school, room.email, "a new password", "") == room.teacher.teacher_id
    )
    assert browser.get("/courses").status_code == 302


def test_an_unknown_teacher_or_a_short_password_is_one_line(settings, room):
    for email, password in (("nobody@example.edu", "a new password"), (room.email, "short")):
        result = run(settings, "reset-password", email, "--password", password)
        assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
