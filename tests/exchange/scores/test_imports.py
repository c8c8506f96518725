import pytest
from sqlalchemy import update

from grader.classroom import codes, extending, students
from grader.classroom.windows import Extension
from grader.storage.tables import people
from tests.support.quizzing import sit
from tests.support.rosters import upload
from tests.support.score_files import content, table


@pytest.fixture
def lines_for(room):
    """Of an LMS's sample class, José scores a half, Zoë is excused, and the rest do nothing."""

    def lines(layout, roster):
        upload(room, roster)
        quiz = room.quiz(title="Week 1")
        jose, zoe = (
            students.by_external_id(room.school, room.teacher, room.course_id, number).id
            for number in ("0004217", "2051733")
        )
        sit(room, quiz, codes.identify(room.school, jose)[0], v_new="1")
        extending.extend(room.school, room.teacher, quiz.id, zoe, Extension(excused=True))
        return content(room, layout).decode("utf-8-sig").splitlines()

    return lines


def test_canvas_gets_its_own_leading_columns_back(lines_for):
    lines = lines_for("canvas", "canvas.csv")
    assert lines[:2] == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1",
        "    Points Possible,,,,,1",
    ]
    assert '"Álvarez Núñez, José",31201,0004217,jalvarez,PHYS 101 Section 1,0.5' in lines
    assert '"Lefèvre, Zoë",31208,2051733,zlefevre,PHYS 101 Section 1,EX' in lines


def test_moodle_gets_a_dash_for_no_grade(lines_for):
    lines = lines_for("moodle", "moodle.csv")
    assert lines[0] == "Email address,ID number,Full name,Week 1"
    assert "jalvarez@example.edu,0004217,José Álvarez Núñez,0.5" in lines
    assert "zlefevre@example.edu,2051733,Zoë Lefèvre,-" in lines


def test_blackboard_gets_usernames_with_every_cell_quoted(lines_for):
    lines = lines_for("blackboard", "blackboard.xls")
    assert (
        lines[0] == '"Last Name","First Name","Username","Student ID","Week 1 [Total Pts: 1 Score]"'
    )
    assert '"Álvarez Núñez","José","jalvarez","0004217","0.5"' in lines


def test_brightspace_gets_no_names_and_an_end_to_each_line(lines_for):
    lines = lines_for("brightspace", "brightspace.csv")
    assert lines[0] == "OrgDefinedId,Username,Week 1 Points Grade,End-of-Line Indicator"
    assert {"0004217,jalvarez,0.5,#", "2051733,zlefevre,,#"} < set(lines)


def test_moodle_never_gets_a_blank_key_which_it_would_give_to_the_student_above(room):
    upload(room, "Name,Student ID,Email\nAnn,1,ann@example.edu\nBob,2,\nCy,,cy@example.edu\nDi,4,")
    assert table(room, "moodle") == [
        ["ID number", "Full name"],
        ["1", "Ann"],
        ["2", "Bob"],
        ["4", "Di"],
    ]


def test_an_address_that_two_students_share_identifies_neither(room):
    for name, mailbox in (("Ann", "twins"), ("Bob", "Twins"), ("Cy", "cy")):
        room.student(name, name, email=f"{mailbox}@example.edu")
    assert table(room, "moodle")[1:] == [["cy@example.edu", "Cy"]]


def test_a_student_who_joins_cannot_claim_the_address_of_another(room):
    room.student("Ann", "Ann", email="ann@example.edu")
    joiner = room.student("joined-1", "Eve", email="ann@example.edu")
    with room.school.database.write() as connection:
        connection.execute(
            update(people.students).filter_by(id=joiner.student_id), {"self_joined": True}
        )
    assert table(room, "moodle")[1:] == [["ann@example.edu", "Ann"]]


@pytest.mark.parametrize("stand_in", ["joined-1", "lms-41", "Bob", "+44", "0"])
def test_an_id_that_the_lms_could_not_find_is_never_sent_as_one(room, stand_in):
    room.student("1", "Ann")
    room.student(stand_in, "Bob")
    assert table(room, "brightspace") == [["OrgDefinedId", "End-of-Line Indicator"], ["1", "#"]]


def test_canvas_cannot_match_a_namesake_by_name_even_across_sections(room):
    room.student("1", "Li Wei", section="A")
    room.student("2", "Li Wei", section="B")
    room.student("3", "Points Possible", section="A")
    assert [row[0] for row in table(room, "canvas", section="A")[2:]] == [
        "Li Wei (1)",
        "points possible",
    ]


@pytest.mark.parametrize(
    ("layout", "title", "heading"),
    [
        ("canvas", "Retake (2)", "Retake [2]"),
        ("canvas", "The Final Score", "The Final score"),
        ("canvas", "Section", "Section no. {id}"),
        ("blackboard", "A |7", "A 7 [Total Pts: 1 Score]"),
        ("brightspace", "a<b, c", "a b c Points Grade"),
    ],
)
def test_a_title_cannot_be_taken_for_another_column(room, layout, title, heading):
    quiz = room.quiz(title=title)
    assert heading.format(id=quiz.id) in table(room, layout)[0]


def test_quizzes_with_one_title_keep_their_own_columns_in_every_file(room):
    _, second = room.quiz(), room.quiz()
    assert table(room, "canvas")[0][-2:] == ["Quiz", f"Quiz no. {second.id}"]
    assert table(room, "canvas", quiz=second.id)[0][-2:] == ["Section", f"Quiz no. {second.id}"]
