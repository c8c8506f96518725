import pytest

from grader.classroom import courses, extending, students
from grader.classroom.errors import NotFound
from grader.classroom.people.directory import Search
from grader.classroom.reports import gradebook, work
from grader.classroom.windows import Extension
from tests.support.quizzing import BOUND, edit, sit, type_in
from tests.support.service import Room

RIGHT = {"v_new": "1", "theta_new": "4.8"}


def book_of(room, **search):
    return gradebook.load(room.school, room.teacher, room.course_id, Search(**search))


def marks(room, **search):
    """By name: the points on each quiz, and the totals."""
    lines = book_of(room, **search).every_line()
    return {line.student.name: ([c.points for c in line.cells], line.totals) for line in lines}


def count_missing_as_zero(room):
    details = courses.CourseDetails(title="Test 101", missing_is_zero=True)
    courses.change(room.school, room.teacher, room.course_id, details)


def test_missing_work_is_blank_and_outside_the_total_unless_it_counts_as_zero(room, clock):
    first, _, _ = room.quiz(), room.quiz(), room.quiz(opens_at=clock.later(days=1))
    sit(room, first, room.student(name="Ann"), v_new="1")
    room.student(name="Bob")
    assert marks(room) == {"Ann": ([0.5, None, None], (0.5, 1)), "Bob": ([None] * 3, (None, None))}
    count_missing_as_zero(room)
    assert marks(room) == {"Ann": ([0.5, 0, None], (0.5, 2)), "Bob": ([0, 0, None], (0, 2))}


def test_an_excused_quiz_never_counts_even_if_it_was_begun(room):
    count_missing_as_zero(room)
    begun, missed, done = room.quiz(), room.quiz(), room.quiz()
    ann = room.student(name="Ann")
    sit(room, begun, ann)
    sit(room, done, ann, **RIGHT)
    for quiz in (begun, missed):
        extending.extend(
            room.school, room.teacher, quiz.id, ann.student_id, Extension(excused=True)
        )
    assert marks(room) == {"Ann": ([None, None, 1], (1, 1))}


def test_withdrawn_students_are_listed_apart_with_their_work(room):
    gone = room.student(name="Gone")
    sit(room, room.quiz(), gone, **RIGHT)
    students.set_withdrawn(room.school, room.teacher, gone.student_id, True)
    assert marks(room) == {}
    assert marks(room, withdrawn=True) == {"Gone": ([1], (1, 1))}


def test_a_score_keeps_its_share_when_the_quiz_has_since_grown(room):
    quiz = room.quiz()
    sit(room, quiz, room.student(name="Ann"), v_new="1")
    edit(room, quiz, items=[*quiz.plan.items, BOUND | {"points": 3}])
    assert marks(room) == {"Ann": ([2], (2, 4))}


def test_an_attempt_that_ran_out_is_scored_first(room, clock):
    type_in(room, room.start(room.quiz(time_limit_s=60), room.student(name="Ann")), v_new="1")
    clock.advance(minutes=5)
    assert marks(room)["Ann"][0] == [0.5]


@pytest.mark.parametrize(
    ("counting", "numbers"), [("best", [2]), ("last", [3]), ("mean", [1, 2, 3])]
)
def test_a_score_leads_to_the_attempts_that_it_comes_from(room, counting, numbers):
    quiz, ann = room.quiz(attempts=3, counting=counting), room.student()
    for answers in ({}, RIGHT, {"v_new": "1"}):
        sit(room, quiz, ann, **answers)
    book = book_of(room)
    [theirs] = work.counting_sittings(book, list(book.every_line())).values()
    assert [sitting.number for sitting in theirs] == numbers


def test_a_download_reads_in_batches_and_holds_no_connection_between_them(room, monkeypatch):
    monkeypatch.setattr(gradebook, "BATCH", 2)
    quiz = room.quiz()
    *_, last = [room.student(name=name) for name in ("Émile", "adam", "Bea", "Zed")]
    lines = book_of(room).every_line()
    assert next(lines).student.name == "adam"
    assert room.school.database.engine.pool.checkedout() == 0
    sit(room, quiz, last, **RIGHT)
    rest = [(line.student.name, line.cells[0].score) for line in lines]
    assert rest == [("Bea", None), ("Émile", None), ("Zed", 1)]


def test_nobody_else_can_open_it(room, school):
    for outsider in (Room(school).teacher, room.student()):
        with pytest.raises(NotFound):
            gradebook.load(school, outsider, room.course_id, Search())
