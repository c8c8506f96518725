from grader.classroom import extending
from grader.classroom.disputes import overriding, regrading
from grader.classroom.windows import Extension
from tests.support.quizzing import BOUND, ESSAY, sit
from tests.support.score_files import table
from tests.support.service import MOMENTUM


def test_the_gradebook_has_a_column_for_each_quiz_and_totals(room):
    first, second = room.quiz([MOMENTUM | {"points": 3}], "=One"), room.quiz(title="Two")
    ann = room.student("007", "Ann", email="ann@example.edu", section="A")
    room.student("8", "Bob")
    sit(room, first, ann, v_new="1")
    extending.extend(room.school, room.teacher, second.id, ann.student_id, Extension(excused=True))
    headings, *rows = table(room, "gradebook")
    assert headings[4:] == ["'=One (out of 3)", "Two (out of 1)", "total", "max_total", "percent"]
    assert rows == [
        ["007", "Ann", "ann@example.edu", "A", "1.5", "EX", "1.5", "3", "50.0"],
        ["8", "Bob", "", "", "", "", "", "", ""],
    ]
    assert table(room, "list", quiz=second.id)[1][-2:] == ["", ""]


def test_parts_show_the_attempt_that_counts_and_add_up_to_its_score(room):
    quiz = room.quiz([MOMENTUM | {"points": 2}, BOUND | {"id": "b"}, ESSAY], attempts=2)
    ann, _ = room.student("1", "Ann"), room.student("2", "Bob")
    best = sit(room, quiz, ann, v_new="1", theta_new="4.2")
    sit(room, quiz, ann)
    overriding.set_mark(
        room.school, room.teacher, best.id, 3, "answer", overriding.Override(points=3)
    )
    drop = regrading.Amendment(items={"b": {"dropped": True}})
    regrading.regrade(room.school, room.teacher, quiz.id, drop)
    *anns, bobs = [",".join(row[6:]) for row in table(room, "parts")[1:]]
    assert anns == [
        "1,1,momentum-step,v_new,1,1,correct,,1,1",
        "1,1,momentum-step,theta_new,4.2,4.8,incorrect,old-velocity,0,1",
        "1,2,stability-bound,eta_max,,1/27,dropped,,0,0",
        "1,2,stability-bound,kappa,,9,dropped,,0,0",
        "1,3,written,answer,,,marked by hand,,3,4",
    ]
    assert bobs == ",,,,,,not started,,,6"
    assert table(room, "list")[1][-2:] == ["4.0", "6.0"]


def test_parts_are_in_the_order_of_the_quiz_however_it_was_shuffled(room):
    quiz = room.quiz([MOMENTUM] * 6, shuffle=True)
    sit(room, quiz)
    assert [row[7] for row in table(room, "parts")[1::2]] == list("123456")
