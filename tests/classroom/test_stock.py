"""Drawing ahead saves a start its work, and never changes what a student gets."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from grader.classroom import merging, setting, starting, stocking, students
from grader.classroom.access import SERVER
from grader.classroom.attempts import encode
from grader.classroom.errors import Invalid
from grader.classroom.people import records
from grader.classroom.questions import editing
from grader.classroom.school import School
from grader.storage.tables.stock import stock, stock_orders
from problems import drawing
from problems.errors import UnfairDraw
from tests.support import questions
from tests.support.quizzing import BOUND, ESSAY, edit, set_exam, sit
from tests.support.service import MOMENTUM

FREE = {"family": "momentum-step"}


@pytest.fixture
def draws(monkeypatch):
    """Every item that is drawn."""
    made, draw = [], drawing.draw

    def noted(*arguments, **options):
        made.append(draw(*arguments, **options))
        return made[-1]

    monkeypatch.setattr(drawing, "draw", noted)
    return made


@pytest.fixture
def pupils(room):
    return [room.student() for _ in range(3)]


@pytest.fixture
def exam(room, clock, pupils):
    """Drawn ahead."""
    quiz = set_exam(room, clock, [FREE, ESSAY], attempts=2)
    stocking.fill_due(room.school)
    return quiz


def count(room, table=stock):
    with room.school.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def stocked(room):
    with room.school.database.read() as connection:
        return set(connection.scalars(select(stock.c.student_id)))


def recheck(room, clock):
    clock.now += stocking.RECHECK
    stocking.fill_due(room.school)


def during_the_next_draw(monkeypatch, happen):
    draw = starting.draw_for

    def interrupted(*arguments):
        monkeypatch.setattr(starting, "draw_for", draw)
        drawn = draw(*arguments)
        happen()
        return drawn

    monkeypatch.setattr(starting, "draw_for", interrupted)


def test_each_student_starts_with_the_items_drawn_for_them(room, clock, pupils, draws):
    quiz = set_exam(room, clock, [FREE, ESSAY])
    draws.clear()
    stocking.fill_due(room.school)
    assert count(room) == len(draws) == 3
    given = [room.items(room.start(quiz, pupil))[0] for pupil in pupils]
    assert sorted(map(encode, given)) == sorted(map(encode, draws))
    assert len({repr(item.params) for item in given}) == 3
    recheck(room, clock)
    assert (count(room), len(draws)) == (0, 3)


def test_picks_and_order_are_each_students_own(room, clock, draws):
    pupils = [room.student() for _ in range(12)]
    pool = [each | {"group": "one"} for each in (MOMENTUM, BOUND)]
    quiz = set_exam(room, clock, [*pool, ESSAY], picks={"one": 1}, shuffle=True)
    stocking.fill_due(room.school)
    draws.clear()
    orders = set()
    for attempt in (room.start(quiz, pupil) for pupil in pupils):
        families = [item.family for item in room.items(attempt)]
        assert [quiz.plan.entry(slot.entry).family for slot in attempt.scheme.slots] == families
        assert attempt.max_score == 5
        orders.add(tuple(families))
    assert len(orders) > 2
    assert draws == []


@pytest.mark.parametrize("with_keys", [False, True])
def test_a_students_data_export_does_not_give_them_away(room, clock, pupils, with_keys):
    set_exam(room, clock, [ESSAY | {"prompt": "A secret question."}])
    stocking.fill_due(room.school)
    theirs = room.school, room.teacher, pupils[0].student_id
    assert "A secret question." not in str(records.export(*theirs, with_keys=with_keys))
    records.erase(*theirs)
    assert count(room) == 2


def test_a_second_attempt_is_drawn_afresh(room, exam, pupils, draws):
    first = sit(room, exam, pupils[0])
    second = room.start(exam, pupils[0])
    [drawn] = draws
    assert drawn.params == room.items(second)[0].params != room.items(first)[0].params


@pytest.mark.parametrize("is_redrawn", [False, True])
def test_an_edit_reaches_all_who_have_not_started(room, exam, pupils, is_redrawn, draws):
    edit(room, exam, items=[MOMENTUM], tolerance={"mode": "absolute", "amount": "0.01"})
    if is_redrawn:
        stocking.fill_due(room.school)
    draws.clear()
    [item] = room.items(room.start(exam, pupils[0]))
    assert (item.params["theta"], item.tolerance.mode) == ("5", "absolute")
    assert len(draws) == (0 if is_redrawn else 1)


def test_a_new_room_code_or_time_wastes_no_draw(room, exam, pupils, draws):
    edit(room, exam, room_code="OWL", time_limit_s=60)
    draws.clear()
    stocking.fill_due(room.school)
    attempt, _ = starting.start(room.school, pupils[0], exam.id, pupils[0].student_id, "owl")
    assert (attempt.scheme.time_limit_s, draws) == (60, [])


@pytest.mark.parametrize("while_drawing", [False, True])
def test_an_edited_question_is_asked_as_it_now_stands(
    room, clock, pupils, monkeypatch, while_drawing
):
    own = questions.write(room)
    quiz = set_exam(room, clock, [{"family": own.family.id}])

    def mend():
        mended = questions.question(title="Mended")
        editing.change(room.school, room.teacher, room.course_id, own.id, mended)

    if while_drawing:
        during_the_next_draw(monkeypatch, mend)
    stocking.fill_due(room.school)
    if not while_drawing:
        mend()
    assert {room.items(room.start(quiz, pupil))[0].title for pupil in pupils} == {"Mended"}


def test_a_restart_draws_again_since_families_may_have_changed(room, clock, exam, pupils, draws):
    clock.advance(minutes=1)
    restarted = School(room.school.database, clock)
    starting.start(restarted, SERVER, exam.id, pupils[0].student_id)
    assert len(draws) == 1
    stocking.fill_due(restarted)
    assert len(draws) == 3
    starting.start(restarted, SERVER, exam.id, pupils[1].student_id)
    assert len(draws) == 3


def test_a_clock_that_was_put_back_does_not_draw_for_ever(room, clock, pupils, draws):
    clock.advance(minutes=-10)
    set_exam(room, clock, [FREE])
    draws.clear()
    stocking.fill_due(room.school)
    assert len(draws) == 3


def test_it_follows_the_class_list(room, clock, pupils):
    students.set_withdrawn(room.school, room.teacher, pupils[0].student_id, True)
    room.start(set_exam(room, clock, [FREE]), pupils[1])
    stocking.fill_due(room.school)
    assert stocked(room) == {pupils[2].student_id}
    newcomer = room.student()
    recheck(room, clock)
    assert stocked(room) == {pupils[2].student_id, newcomer.student_id}
    merging.merge(room.school, room.teacher, newcomer.student_id, pupils[2].student_id)
    assert stocked(room) == {newcomer.student_id}


def test_a_student_or_quiz_may_go_while_it_draws(room, clock, pupils, monkeypatch):
    kept, gone, other = (pupil.student_id for pupil in pupils)
    quiz = set_exam(room, clock, [FREE])
    during_the_next_draw(monkeypatch, lambda: merging.merge(room.school, SERVER, kept, gone))
    stocking.fill_due(room.school)
    assert stocked(room) == {kept, other}

    edit(room, quiz, items=[BOUND])
    during_the_next_draw(monkeypatch, lambda: setting.remove(room.school, SERVER, quiz.id))
    stocking.fill_due(room.school)
    assert count(room) == count(room, stock_orders) == 0


def test_an_item_that_cannot_be_drawn_holds_up_no_other_quiz(room, clock, pupils, monkeypatch):
    broken = set_exam(room, clock, [FREE])
    clock.advance(seconds=1)
    set_exam(room, clock, [ESSAY])

    def refuse(*_arguments, **_options):
        raise UnfairDraw("No numbers will do.")

    monkeypatch.setattr(drawing, "draw", refuse)
    stocking.fill_due(room.school)
    assert count(room) == 3
    with pytest.raises(Invalid, match="Item 1: No numbers will do"):
        room.start(broken, pupils[0])


@pytest.mark.parametrize(
    ("rules", "sets"),
    [({}, 0), ({"time_limit_s": 60}, 3), ({"room_code": "OWL"}, 3), ({"mastery_streak": 2}, 0)],
)
def test_only_a_quiz_that_a_class_starts_together_is_drawn_ahead(room, pupils, rules, sets):
    room.quiz([FREE], **rules)
    stocking.fill_due(room.school)
    assert count(room) == sets


def test_it_lasts_from_an_hour_before_the_opening_until_the_close(room, clock, pupils):
    room.quiz([FREE], opens_at=clock.later(minutes=100), closes_at=clock.later(minutes=200))
    found = []
    for minutes in (39, 1, 159, 1):
        clock.advance(minutes=minutes)
        stocking.fill_due(room.school)
        found.append(count(room))
    assert found == [0, 3, 3, 0]
    assert count(room, stock_orders) == 0


@pytest.mark.parametrize("ending", ["a fortnight", "no time limit"])
def test_it_is_cleared_away_from_a_quiz_that_never_closes(room, clock, pupils, ending):
    quiz = room.quiz([FREE], time_limit_s=60)
    stocking.fill_due(room.school)
    assert count(room) == 3
    if ending == "a fortnight":
        clock.advance(days=14)
    else:
        edit(room, quiz, time_limit_s=None)
    stocking.fill_due(room.school)
    assert count(room) == count(room, stock_orders) == 0


def test_a_huge_class_is_drawn_for_as_it_starts(room, clock, pupils, monkeypatch):
    monkeypatch.setattr(stocking, "MOST_ITEMS", 4)
    monkeypatch.setattr(stocking, "ITEMS_AT_A_TIME", 1)
    ids = [pupil.student_id for pupil in pupils]
    quiz = set_exam(room, clock, [FREE, ESSAY])
    stocking.fill_due(room.school)
    assert stocked(room) == set(ids[:2])
    room.start(quiz, pupils[0])
    recheck(room, clock)
    assert stocked(room) == set(ids[1:])


def test_workers_that_run_together_draw_each_set_once(room, clock, pupils, draws, monkeypatch):
    monkeypatch.setattr(stocking, "ITEMS_AT_A_TIME", 1)
    set_exam(room, clock, [FREE])
    draws.clear()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(stocking.fill_due, [room.school] * 4))
    assert count(room) == len(draws) == 3
