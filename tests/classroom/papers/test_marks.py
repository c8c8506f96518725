import pytest

from grader.classroom import agenda, finishing
from grader.classroom.access import SERVER
from grader.classroom.disputes import overriding, regrading
from grader.classroom.disputes.overriding import Override
from grader.classroom.disputes.regrading import Amendment
from grader.classroom.errors import Invalid, Refused
from grader.classroom.lms import reports
from grader.classroom.lms.reports import UNRELEASED, Report
from tests.support.printing import items_on, make_papers, mark_paper
from tests.support.quizzing import BOUND, ESSAY, edit, set_exam


def test_marks_are_out_of_what_was_printed_and_survive_a_regrade(room):
    quiz, student = room.quiz([BOUND | {"id": "bound"}, ESSAY]), room.student()
    [paper] = make_papers(room, quiz)
    edit(room, quiz, items=[BOUND | {"id": "bound", "points": 10}])
    assert mark_paper(room, quiz, paper, 0.5, 3).score == 3.5
    done = agenda.assignment(room.school, student, quiz.id)
    assert (done.stage, done.score) == ("done", (3.5, 5))
    assert room.items(done.attempts[0].attempt) == items_on(room, paper)
    regrading.regrade(room.school, room.teacher, quiz.id, Amendment())
    assert agenda.assignment(room.school, student, quiz.id).score == (8, 14)


def test_a_dropped_item_counts_for_nobody_whenever_their_paper_is_marked(room):
    quiz = room.quiz([BOUND | {"id": "bound"}, ESSAY])
    room.student(), room.student()
    early, late = make_papers(room, quiz)
    mark_paper(room, quiz, early, 0, 3)
    dropping = Amendment(items={"bound": {"dropped": True}})
    regrading.regrade(room.school, room.teacher, quiz.id, dropping)
    marked = [mark_paper(room, quiz, paper, 0, 3) for paper in (early, late)]
    assert [(paper.score, paper.max_score) for paper in marked] == [(3, 4), (3, 4)]


def test_a_correction_keeps_one_attempt_and_the_other_items_marks(room):
    quiz = room.quiz([BOUND, ESSAY])
    room.student()
    first = mark_paper(room, quiz, *make_papers(room, quiz), 0, 0)
    mark = Override(points=0.5, reason="Read again")
    overriding.set_mark(room.school, room.teacher, first.attempt_id, 1, "kappa", mark)
    second = mark_paper(room, quiz, first, 0.5, 4)
    assert (second.attempt_id, second.score) == (first.attempt_id, 4.5)
    attempt = finishing.finish(room.school, SERVER, second.attempt_id)
    assert attempt.progress[0].of("kappa").reason == "Read again"


def test_an_exams_marks_wait_for_release_and_can_be_entered_after_the_close(room, clock):
    quiz, student = set_exam(room, clock, [BOUND]), room.student(name="A")
    room.student(name="B")
    early, late = make_papers(room, quiz)

    def report(paper):
        with room.school.database.read() as connection:
            return reports.prepare(connection, quiz, paper.student_id, clock(), sent_before=False)

    mark_paper(room, quiz, early, 1)
    assert report(early) == UNRELEASED
    assert agenda.assignment(room.school, student, quiz.id).score is None
    clock.advance(days=3)
    mark_paper(room, quiz, late, 0)
    assert [report(early), report(late)] == [Report(1, 1, True), Report(0, 1, True)]


def test_an_open_attempt_is_left_alone_and_then_both_count(room):
    quiz, student = room.quiz([BOUND]), room.student()
    [paper], online = make_papers(room, quiz), room.start(quiz, student)
    room.submit(online, kappa="9")
    with pytest.raises(Refused, match="open online"):
        mark_paper(room, quiz, paper, 0.25)
    finishing.finish(room.school, SERVER, online.id)
    mark_paper(room, quiz, paper, 0.25)
    done = agenda.assignment(room.school, student, quiz.id)
    assert ([view.score for view in done.attempts], done.score) == ([0.5, 0.25], (0.5, 1))


@pytest.mark.parametrize(("points", "cause"), [((1,), "has 2 items"), ((1, 4.5), "Item 2.* is 4")])
def test_impossible_marks_change_nothing(room, points, cause):
    quiz, student = room.quiz([BOUND, ESSAY]), room.student()
    with pytest.raises(Invalid, match=cause):
        mark_paper(room, quiz, *make_papers(room, quiz), *points)
    assert agenda.assignment(room.school, student, quiz.id).stage == "open"


def test_mastery_homework_takes_no_marks(room):
    quiz = room.quiz([{"family": "momentum-step"}], mastery_streak=3)
    room.student()
    with pytest.raises(Refused, match="Mastery"):
        mark_paper(room, quiz, *make_papers(room, quiz), 1)
