from tests.support.practising import STEP, Pupil, goal


def test_each_family_that_is_mastered_reaches_the_lms(campus, lms, room):
    quiz = campus.tied_quiz(items=[STEP, {"family": "stability-bound"}], mastery_streak=2)
    pupil = Pupil(room, campus.student_in(campus.launch("ana", quiz)[0]))
    for position in (1, 2):
        pupil.get_right(2, **goal(quiz, position))
        campus.deliver()
    sent = lms.scores[f"course-1-{quiz.id}", "ana"]
    assert [(each["scoreGiven"], each["activityProgress"]) for each in sent] == [
        (1, "InProgress"),
        (2, "Completed"),
    ]
