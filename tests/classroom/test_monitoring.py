import pytest

from grader.classroom import extending, monitoring
from grader.classroom.monitoring import Selection
from grader.classroom.windows import Extension
from tests.support.quizzing import BOUND, sit, type_in
from tests.support.service import MOMENTUM


@pytest.fixture
def watch(room, clock):
    quiz = room.quiz([MOMENTUM, BOUND], attempts=2, time_limit_s=600)
    ada, bo, cy, di = (
        room.student(name=name, section=section)
        for name, section in (("ada", "A"), ("Bo", "A"), ("Cy 100%", "B"), ("Di", "B"))
    )
    room.student(name="Ed")
    room.submit(room.start(quiz, bo), v_new="1")
    clock.advance(minutes=11)
    sit(room, quiz, ada, v_new="1", theta_new="4.8")
    type_in(room, room.start(quiz, ada), 2, kappa="9")
    sit(room, quiz, cy, v_new="1", theta_new="4.8")
    extending.extend(room.school, room.teacher, quiz.id, di.student_id, Extension(excused=True))
    return lambda **asked: monitoring.watch(room.school, room.teacher, quiz.id, Selection(**asked))


def test_each_student_stands_where_their_latest_attempt_does(watch):
    live = watch()
    assert [(row.name, row.status, row.score) for row in live.standings] == [
        ("ada", "working", 1),
        ("Bo", "finished", 0.5),
        ("Cy 100%", "finished", 1),
        ("Di", "excused", None),
        ("Ed", "not-started", None),
    ]
    ada, bo = (row.attempt for row in live.standings[:2])
    assert (ada.number, ada.items_answered, bo.timed_out) == (2, 1, True)
    assert live.counts == {"not-started": 1, "working": 1, "finished": 2, "excused": 1}
    assert live.mean_share == 0.375


@pytest.mark.parametrize(
    ("asked", "names", "matching"),
    [
        ({"section": "B"}, ["Cy 100%", "Di"], 2),
        ({"status": "finished", "section": "A"}, ["Bo"], 1),
        ({"search": "%"}, ["Cy 100%"], 1),
        ({"search": "ÁDA"}, ["ada"], 1),
        ({"extended": True}, ["Di"], 1),
        ({"limit": 2, "page": 3}, ["Ed"], 5),
    ],
)
def test_a_selection_narrows_the_list(watch, asked, names, matching):
    live = watch(**asked)
    assert ([row.name for row in live.standings], live.matching) == (names, matching)
