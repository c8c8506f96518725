import pytest

from grader.classroom import setting
from grader.classroom.errors import Forbidden, Refused
from grader.classroom.practice import follow_ups
from grader.classroom.practice.follow_ups import Concern
from tests.support.practising import OLD_VELOCITY, Pupil
from tests.support.quizzing import assistant_in, set_exam, sit
from tests.support.service import MOMENTUM


def follow_up(room, quiz, actor=None, **scope):
    concern = Concern(**OLD_VELOCITY, **scope)
    return follow_ups.set_for_class(room.school, actor or room.teacher, quiz.id, concern)


def waiting(pupil):
    return [each.mistake for each in follow_ups.waiting_for(pupil.school, pupil.actor)]


def test_it_reaches_those_who_made_the_mistake_until_they_overcome_it(room, pupil, clock):
    quiz, right = room.quiz(), Pupil(room)
    sit(room, quiz, pupil.actor, v_new="1", theta_new="4.2")
    sit(room, quiz, right.actor, v_new="1", theta_new="4.8")
    assert waiting(pupil) == []
    made = follow_up(room, quiz)
    assert (waiting(pupil), waiting(right)) == (["old-velocity"], [])

    pupil.get_right(1, **OLD_VELOCITY)
    assert follow_ups.get(room.school, room.teacher, made.id).overcome == 0
    pupil.get_right(1, **OLD_VELOCITY)
    clock.advance(hours=1)
    sit(room, quiz, room.student(name="Zed"), v_new="1", theta_new="4.2")
    again = follow_up(room, quiz)
    assert again.id == made.id
    assert [member.has_overcome for member in again.students] == [True, False]
    assert waiting(pupil) == []


def test_it_keeps_to_the_section_of_the_report(room):
    quiz = room.quiz()
    for section in "AB":
        sit(room, quiz, room.student(section, section=section), v_new="1", theta_new="4.2")
    assert [member.student for member in follow_up(room, quiz, section="B").students] == ["B"]


def test_it_never_tells_of_a_mark_that_is_kept_back(room, pupil, clock):
    exam = set_exam(room, clock, [MOMENTUM])
    sit(room, exam, pupil.actor, v_new="1", theta_new="4.2")
    with pytest.raises(Refused, match="Release the marks first"):
        follow_up(room, exam)
    clock.advance(hours=4)
    follow_up(room, exam)
    assert waiting(pupil) == ["old-velocity"]
    setting.set_release(room.school, room.teacher, exam.id, "held")
    assert waiting(pupil) == []


def test_a_teacher_withdraws_it_and_an_assistant_only_looks(room, pupil):
    quiz, assistant = room.quiz(), assistant_in(room)
    with pytest.raises(Refused, match="No student"):
        follow_up(room, quiz)
    sit(room, quiz, pupil.actor, v_new="1", theta_new="4.2")
    made = follow_up(room, quiz)
    assert follow_ups.in_course(room.school, assistant, room.course_id) == [made]
    with pytest.raises(Forbidden):
        follow_ups.withdraw(room.school, assistant, made.id)
    follow_ups.withdraw(room.school, room.teacher, made.id)
    assert waiting(pupil) == []
