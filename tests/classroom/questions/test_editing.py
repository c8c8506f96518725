import pytest

from grader.classroom import copying, courses, items, quizzes, setting
from grader.classroom.access import SERVER
from grader.classroom.copying import CourseCopy
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.lms import copies
from grader.classroom.plans import Plan
from grader.classroom.practice import follow_ups
from grader.classroom.practice.follow_ups import Concern
from grader.classroom.questions import editing, library, uses
from tests.support.practising import Pupil, goal, mistaken, shows
from tests.support.questions import CHOICE, PINS, STEP, asking, question, write
from tests.support.quizzing import sit
from tests.support.service import MOMENTUM, Room

GRADIENT, WEIGHT = STEP["parts"]
ALWAYS_THE_SAME = question(variables=[{"name": name, "values": x} for name, x in PINS.items()])


@pytest.fixture
def saved(room):
    return write(room)


@pytest.fixture
def pinned(saved):
    return {"family": saved.family.id, "set": PINS}


def change(room, saved, written):
    return editing.change(room.school, room.teacher, room.course_id, saved.id, written)


def remove(room, saved):
    editing.remove(room.school, room.teacher, room.course_id, saved.id)


def set_practice(room, saved, is_open=True):
    editing.set_practice(room.school, room.teacher, room.course_id, saved.id, is_open)


def listed(room, course_id=None):
    return library.in_course(room.school, SERVER, course_id or room.course_id)


def test_an_edit_reaches_new_attempts_only(room, saved, pinned):
    quiz = room.quiz([pinned])
    earlier = room.start(quiz, room.student())
    before = room.items(earlier)
    change(room, saved, question(parts=[GRADIENT | {"formula": "3 a w"}, WEIGHT]))
    assert room.items(earlier) == before
    assert room.submit(earlier, g="12", w_new="1.8").attempt.score == 1
    assert room.submit(room.start(quiz, room.student()), g="18").attempt.score == 0.5


def test_a_reworded_mistake_keeps_its_id(room, saved):
    reworded = saved.stored.replace("dropped the 2", "forgot the factor")
    changed = change(room, saved, saved.question.model_validate_json(reworded))
    assert changed.family.mistakes["dropped-the-2"] == "forgot the factor"


@pytest.mark.parametrize(
    ("entry", "rules", "written", "cause"),
    [
        ({"set": {"a": "2"}}, {}, asking("2x"), "no parameter 'a'"),
        ({"set": PINS}, {}, question(conditions=["a > 2"]), "a > 2 does not hold"),
        ({"multiple_choice": ["g"]}, {}, asking("2x"), "cannot be multiple choice"),
        ({"tolerance": {"mode": "exact"}}, {}, asking("ln(x)"), "no exact form"),
        ({}, {"mastery_streak": 2}, ALWAYS_THE_SAME, "fresh numbers"),
    ],
)
def test_an_edit_that_would_break_a_quiz_is_refused(room, saved, entry, rules, written, cause):
    room.quiz([MOMENTUM | {"set": {}}, {"family": saved.family.id} | entry], "Week 2", **rules)
    with pytest.raises(Refused, match=f"item 2 of the quiz “Week 2”.*{cause}"):
        change(room, saved, written)
    assert listed(room) == [saved]


def test_it_is_deleted_only_once_no_quiz_uses_it(room, saved, pinned):
    quiz = room.quiz([pinned])
    attempt = room.start(quiz, room.student())
    with pytest.raises(Refused, match="The quiz “Quiz” uses this"):
        remove(room, saved)
    setting.change(room.school, room.teacher, quiz.id, Plan(title="Quiz", items=[MOMENTUM]))
    remove(room, saved)
    assert room.submit(attempt, g="12", w_new="1.8").attempt.score == 1
    assert write(room).family.id != saved.family.id


def meanwhile(monkeypatch, module, name, other_request):
    """Lets another request in between a check and the write that relies on it."""
    check = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: (check(*args), other_request()))


def test_a_quiz_is_not_stored_on_a_question_deleted_meanwhile(room, saved, pinned, monkeypatch):
    meanwhile(monkeypatch, setting, "try_out", lambda: remove(room, saved))
    with pytest.raises(Refused, match="changed just now"):
        room.quiz([pinned])


def test_an_edit_is_not_stored_under_a_quiz_made_meanwhile(room, saved, pinned, monkeypatch):
    meanwhile(monkeypatch, uses, "require_served", lambda: room.quiz([pinned]))
    with pytest.raises(Refused, match="changed just now"):
        change(room, saved, asking("2x"))


def test_another_course_cannot_reach_it(room, saved, pinned):
    other = Room(room.school)
    set_practice(room, saved)
    assert saved.family.id not in items.families_for(room.school, other.teacher, other.course_id)
    with pytest.raises(Invalid, match="This course has no question"):
        other.quiz([pinned])
    for reach in (
        lambda: change(other, saved, asking("2x")),
        lambda: set_practice(other, saved, is_open=False),
        lambda: remove(other, saved),
        lambda: Pupil(other).resume(family=saved.family.id),
    ):
        with pytest.raises(NotFound):
            reach()
    assert listed(room)[0].in_practice


def test_students_practise_it_only_once_it_is_opened(room, saved, visit):
    pupil, family = Pupil(room), saved.family.id
    with pytest.raises(NotFound):
        pupil.resume(family=family)
    set_practice(room, saved)
    exercise = pupil.resume(topic="own")
    pupil.answer(exercise, mistaken(exercise.item, "dropped-the-2"))
    assert pupil.resume().aim == "dropped-the-2"
    client = visit(pupil.actor)
    assert "own questions" in client.get("/practice").text
    assert "own questions" in client.get(f"/practice/items/{exercise.id}").text
    assert "You dropped the 2" in client.get("/practice/progress").text
    with pytest.raises(Refused, match="fresh numbers"):
        change(room, saved, ALWAYS_THE_SAME)
    with pytest.raises(Refused, match="fresh numbers"):
        set_practice(room, write(room, CHOICE))


def test_it_serves_as_mastery_homework(room, saved):
    homework, pupil = room.quiz([{"family": saved.family.id}], mastery_streak=2), Pupil(room)
    pupil.get_right(2, **goal(homework))
    assert pupil.assignment(homework).score == (1, 1)


def test_a_follow_up_keeps_its_mistake_in_the_question(room, saved, pinned):
    quiz, pupil = room.quiz([pinned]), Pupil(room)
    sit(room, quiz, pupil.actor, g="6")
    concern = {"family": saved.family.id, "mistake": "dropped-the-2"}
    follow_ups.set_for_class(room.school, room.teacher, quiz.id, Concern(**concern))
    assert shows(pupil.resume(**concern).item, "dropped-the-2")
    with pytest.raises(Refused, match="students who dropped the 2"):
        change(room, saved, question(parts=[GRADIENT | {"mistakes": []}, WEIGHT]))
    setting.change(room.school, room.teacher, quiz.id, Plan(title="Quiz", items=[MOMENTUM]))
    with pytest.raises(Refused, match="Withdraw"):
        remove(room, saved)


def test_a_copied_quiz_takes_its_questions_once(room, saved, pinned):
    write(room, CHOICE)
    quiz = room.quiz([pinned, MOMENTUM])
    elsewhere = courses.create(room.school, room.teacher, courses.CourseDetails(title="Next"))
    made = [copying.copy_quiz(room.school, room.teacher, quiz.id, elsewhere) for _ in range(2)]
    [copy] = listed(room, elsewhere)
    assert copy.stored == saved.stored
    assert {each.plan.items[0].family for each in made} == {copy.family.id} != {saved.family.id}


@pytest.mark.parametrize("by_lms", [False, True])
def test_a_copied_course_has_every_question(room, saved, pinned, by_lms):
    write(room, CHOICE)
    set_practice(room, saved)
    room.quiz([pinned])
    if by_lms:
        new_id = Room(room.school).course_id
        copies.copy_all(room.school, SERVER, room.course_id, new_id)
    else:
        wanted = CourseCopy(title="Next")
        new_id = copying.copy_course(room.school, room.teacher, room.course_id, wanted).course_id
    originals = [(each.stored, each.in_practice) for each in listed(room)]
    courses.remove(room.school, room.teacher, room.course_id, "Test 101")
    assert [(each.stored, each.in_practice) for each in listed(room, new_id)] == originals
    [quiz] = quizzes.in_course(room.school, SERVER, new_id)
    assert items.preview(room.school, SERVER, new_id, quiz.plan.items[0]).parts[0].key == "12"


def test_a_batch_is_added_whole_or_not_at_all(room, monkeypatch):
    def add(*written):
        editing.create_all(room.school, room.teacher, room.course_id, written)

    with pytest.raises(Invalid, match=r"Question 2, “T”: parts\.0\.formula"):
        add(question(), asking("x +"))
    monkeypatch.setattr(editing, "MOST_QUESTIONS", 1)
    with pytest.raises(Refused, match="at most"):
        add(question(), asking("2x"))
    monkeypatch.setattr(editing, "thread_time", iter([0, 1, 99]).__next__)
    with pytest.raises(Invalid, match="Import 1 at a time"):
        add(question(), asking("2x"))
    assert listed(room) == []
