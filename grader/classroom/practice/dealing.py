"""Giving a student their next exercise: choose it, draw it, freeze it."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert

from grader.classroom import items, scores
from grader.classroom.access import Actor
from grader.classroom.attempts import encode
from grader.classroom.errors import NotFound, Refused
from grader.classroom.practice import choosing, exercises, gate, homework, record, streaks, working
from grader.classroom.practice.exercises import Exercise, Focus, Progress
from grader.classroom.practice.streaks import Streak
from grader.classroom.school import School
from grader.storage.tables import practice as tables
from problems.item import Item


def resume(school: School, actor: Actor, focus: Focus) -> int:
    """The id of the exercise that is open in this focus, or else of a fresh one."""
    return _deal(school, actor, focus, leaving=None)


def move_on(school: School, actor: Actor, exercise_id: int) -> int:
    """Leave an exercise for the next. Asking twice gives the same one."""
    student_id = gate.admit(school, actor)
    with school.database.read() as connection:
        focus = exercises.load(connection, student_id, exercise_id).focus
    return _deal(school, actor, focus, leaving=exercise_id)


def _deal(school: School, actor: Actor, focus: Focus, leaving: int | None) -> int:
    student_id = gate.admit(school, actor)
    with school.database.read() as connection:
        recent = exercises.latest(connection, student_id, focus, choosing.AT_ONCE)
    if recent and not recent[0].is_over and recent[0].id != leaving:
        return recent[0].id
    if focus.quiz is None:
        theirs = record.own(school, actor)
        item, aim = choosing.draw_next(school, actor.course_id or 0, theirs, focus, recent)
    else:
        item, aim = _draw_homework(school, actor, focus, recent), None

    with school.database.write() as connection:
        gate.hold(connection, student_id)
        newest = exercises.latest(connection, student_id, focus, 1)
        if [each.id for each in newest] != [each.id for each in recent[:1]]:
            return newest[0].id  # another tab drew one meanwhile
        if newest and not newest[0].is_over:
            working.leave(school, actor, newest[0].id)
        if focus.quiz is not None:
            _begin_homework(school, connection, student_id, focus, item)
        row = {
            "student_id": student_id,
            "quiz_id": focus.quiz,
            "focus": focus.key,
            "aim": aim,
            "drawn_at": school.now(),
            "item": encode(item),
            "progress": encode(Progress()),
        }
        added = insert(tables.exercises).returning(tables.exercises.c.id)
        return int(connection.execute(added, row).scalar_one())


def _draw_homework(school: School, actor: Actor, focus: Focus, recent: Sequence[Exercise]) -> Item:
    set_work = homework.own(school, actor, focus.quiz or 0)
    if reason := set_work.refusal(school.now()):
        raise Refused(reason)
    goal = set_work.goal(focus.entry)
    # One focus for each entry, or a student could hold several items and answer the easiest.
    if goal is None or focus != Focus(quiz=focus.quiz, entry=focus.entry):
        raise NotFound("item in this homework")
    quiz, unlike = set_work.window.quiz, recent[0].item.params if recent else None
    return items.draw_entry(school, quiz.course_id, quiz.plan, goal.entry, unlike)


def _begin_homework(
    school: School, connection: Connection, student_id: int, focus: Focus, item: Item
) -> None:
    set_work = working.open_homework(connection, focus.quiz or 0, student_id, school.now())
    quiz = set_work.window.quiz
    set_work.streaks.setdefault(streaks.key(focus.entry, item.family), Streak())
    streaks.store(connection, quiz.id, student_id, set_work.streaks)
    scores.begin(connection, quiz, student_id, school.now())
