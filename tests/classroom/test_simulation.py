from grader.classroom import codes, courses, extending, monitoring, quizzes, starting, teachers
from grader.classroom.access import SERVER
from grader.classroom.disputes import flags, leftovers, written
from grader.classroom.practice import follow_ups
from grader.classroom.practice.homework import of_class
from grader.classroom.reports import insight
from grader.classroom.simulation.term import simulate


def test_the_simulated_term_has_something_for_every_page(school):
    keys = simulate(school, 30)
    assert courses.get(school, SERVER, keys.course_id).simulated
    homework, exam, mastery, current = quizzes.in_course(school, SERVER, keys.course_id)
    found = insight.of_quiz(school, SERVER, homework.id, insight.Scope())
    assert "old-velocity" in [figure.mistake for figure in found.misconceptions]
    assert found.started < found.students

    [follow_up] = follow_ups.in_course(school, SERVER, keys.course_id)
    assert follow_up.quiz == homework.id
    standing = {theirs.status for _, theirs in of_class(school, SERVER, mastery.id)}
    assert {"not-started", "working"} <= standing

    assert exam.is_released(school.now())
    assert flags.in_quiz(school, SERVER, exam.id)
    assert leftovers.in_quiz(school, SERVER, exam.id)
    assert {answer.is_waiting for answer in written.in_quiz(school, SERVER, exam.id)} == {
        True,
        False,
    }
    assert {each.excused for each in extending.extensions(school, SERVER, exam.id).values()} == {
        True,
        False,
    }

    counts = monitoring.watch(school, SERVER, current.id, monitoring.Selection()).counts
    assert all(counts[status] for status in ("not-started", "working", "finished"))
    assert teachers.sign_in(school, keys.email, keys.password, "here")
    visitor, _ = codes.identify(school, codes.sign_in(school, keys.student_code, "here"))
    _, is_new = starting.start(school, visitor, current.id, visitor.student_id)
    assert is_new
