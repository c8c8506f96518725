from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.classroom import answering, finishing, log, setting, starting
from grader.classroom.errors import Invalid, Refused
from tests.support.service import MOMENTUM


@pytest.fixture
def begin(room):
    return lambda **rules: room.start(room.quiz(**rules), room.student())


def tries_left(room, attempt, part="v_new"):
    return room.view(attempt).tries_left(1, room.items(attempt)[0].part(part))


def test_unreadable_text_and_a_repeated_value_use_no_try(room, begin):
    attempt = begin()
    for typed in ("0.5", "what?", "7", "1/2", ""):
        room.submit(attempt, v_new=typed)
    assert tries_left(room, attempt) == 1
    assert room.view(attempt).attempt.progress[0].standing == {"v_new": "1/2"}


def test_simultaneous_twins_use_one_try(room, begin):
    attempt = begin()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: room.submit(attempt, v_new="7"), range(8)))
    assert tries_left(room, attempt) == 2


def test_simultaneous_rivals_cannot_exceed_the_tries(room, begin):
    attempt = begin()
    with ThreadPoolExecutor(4) as pool:
        sent = [pool.submit(room.submit, attempt, v_new=str(70 + n)) for n in range(8)]
    assert sum(isinstance(each.exception(), Refused) for each in sent) == 5
    assert len(log.of(room.school, attempt)) == 3


def test_simultaneous_starts_make_one_attempt(room):
    quiz, student = room.quiz(attempts=5), room.student()
    with ThreadPoolExecutor(4) as pool:
        started = pool.map(lambda _: room.start(quiz, student).id, range(8))
    assert len(set(started)) == 1


def test_the_last_try_can_be_sent_twice(room, begin):
    attempt = begin(tries=1)
    assert room.submit(attempt, v_new="7").results == room.submit(attempt, v_new="7.0").results


def test_the_best_try_counts(room, begin):
    attempt = begin()
    room.submit(attempt, v_new="1")
    assert room.submit(attempt, v_new="7").attempt.score == 0.5


@pytest.mark.parametrize(("follow_through", "score"), [(True, 0.5), (False, 0)])
def test_one_slip_costs_once(room, begin, follow_through, score):
    attempt = begin(follow_through=follow_through)
    room.submit(attempt, v_new="3")
    submitted = room.submit(attempt, theta_new="4.4")
    assert submitted.results["theta_new"].follow_through == follow_through
    assert submitted.attempt.score == score


def test_an_exam_follows_the_final_answers(room, begin, clock):
    attempt = begin(feedback="after-close", closes_at=clock.later(hours=1))
    assert room.submit(attempt, theta_new="4.4").attempt.score == 0
    assert room.submit(attempt, v_new="3").attempt.score == 0.5
    assert room.submit(attempt, v_new="9").attempt.score == 0


def test_tries_hints_and_lateness_each_cost_their_share(room, clock):
    rules = {"try_cost": 0.2, "hints": True, "hint_cost": 0.1, "late_penalty": 0.5}
    student = room.student()
    attempt = room.start(room.quiz(due_at=clock.later(hours=1), **rules), student)
    room.submit(attempt, v_new="70")
    for _ in range(2):
        assert answering.reveal_hint(room.school, student, attempt.id, 1, seen=0) == 1
    assert room.submit(attempt, v_new="1").attempt.score == pytest.approx(0.5 * 0.7)
    clock.advance(hours=2)
    late = room.submit(attempt, v_new="1", theta_new="4.8")
    assert late.attempt.score == pytest.approx(0.5 * 0.7 + 0.5 * 0.9 * 0.5)


def test_an_unknown_part_is_refused_with_the_known_ones(room, begin):
    with pytest.raises(Invalid, match="v_new, theta_new"):
        room.submit(begin(), velocity="1")


def test_editing_a_quiz_leaves_a_drawn_attempt_alone(room):
    quiz = room.quiz()
    attempt = room.start(quiz, room.student())
    before = room.items(attempt)
    edited = type(quiz.plan)(title="New", items=[MOMENTUM | {"points": 9}] * 2, tries=1)
    setting.change(room.school, room.teacher, quiz.id, edited)
    assert room.items(attempt) == before
    assert tries_left(room, attempt) == 3
    assert room.submit(attempt, v_new="1").attempt.max_score == 1


def test_the_next_attempt_has_other_numbers(room):
    quiz, student = room.quiz([{"family": "bias-correction"}], attempts=2), room.student()
    first = room.start(quiz, student)
    finishing.finish(room.school, student, first.id)
    second = room.start(quiz, student)
    assert room.items(first)[0].params != room.items(second)[0].params
    finishing.finish(room.school, student, second.id)
    with pytest.raises(Refused, match="no attempts left"):
        room.start(quiz, student)


def test_a_room_code_is_asked_of_a_student(room):
    quiz, student = room.quiz(room_code="Blue 7"), room.student()
    with pytest.raises(Refused, match="room code"):
        room.start(quiz, student)
    assert starting.start(room.school, student, quiz.id, student.student_id, " blue  7")[1]
