from tests.support.quizzing import sit


def test_an_unstarted_quiz_has_nothing_to_report(room, visit):
    assert (
        "Nothing to report yet"
        in visit(room.teacher).get(f"/quizzes/{room.quiz().id}/insight").text
    )


def test_a_figure_states_its_denominator_and_leads_to_its_lesson_and_students(room, visit):
    quiz, teacher = room.quiz(), visit(room.teacher)
    for name, typed in (("Ann", "4.2"), ("Bob", "4.8"), ("Cy", "4.8")):
        sit(room, quiz, room.student(name=name), theta_new=typed)
    page = teacher.get(f"/quizzes/{quiz.id}/insight").text
    assert "<strong>33%</strong> <span>stepped with the old velocity</span>" in page
    assert "1 of 3 students" in page
    assert 'href="/lessons/momentum"' in page
    link = f"/quizzes/{quiz.id}/insight/answers?family=momentum-step&amp;mistake=old-velocity"
    assert link in page
    behind = teacher.get(link.replace("&amp;", "&")).text
    assert ">Ann<" in behind
    assert ">Bob<" not in behind
