import pytest

from grader.classroom import agenda, finishing


@pytest.mark.parametrize(("counting", "score"), [("best", 1), ("last", 0.5), ("mean", 0.5)])
def test_attempts_count_as_the_quiz_says(room, counting, score):
    quiz, student = room.quiz(attempts=3, counting=counting), room.student()
    for answers in ({"v_new": "70"}, {"v_new": "1", "theta_new": "4.8"}, {"v_new": "1"}):
        attempt = room.start(quiz, student)
        room.submit(attempt, **answers)
        finishing.finish(room.school, student, attempt.id)
    assert agenda.assignments(room.school, student)[0].score == (score, 1)
