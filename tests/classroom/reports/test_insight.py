import pytest
from pytest import approx

from grader.classroom import extending, finishing, students
from grader.classroom.access import SERVER
from grader.classroom.disputes import overriding, regrading
from grader.classroom.errors import Invalid
from grader.classroom.reports import insight
from grader.classroom.reports.insight import AnswerSearch, Scope
from grader.classroom.windows import Extension
from tests.support.quizzing import BOUND, ESSAY, edit, set_exam, sit
from tests.support.service import MOMENTUM

RIGHT = {"v_new": "1", "theta_new": "4.8"}
OLD_VELOCITY = {"v_new": "1", "theta_new": "4.2"}
A, B, C = ({**MOMENTUM, "id": name} for name in "abc")

# Which items each of five students gets right. For a, the marks are 1 1 1 0 0 and the others' are
# 2 1 1 1 0: the products of their deviations sum to 1, and their squares to 1.2 and 2.
PATTERN = ("abc", "ab", "ac", "b", "")
A_WITH_THE_REST = 1 / (1.2 * 2) ** 0.5
A_WITH_B = 0.2 / 1.2


def report(room, quiz, **scope):
    return insight.of_quiz(room.school, room.teacher, quiz.id, Scope(**scope))


def behind(room, quiz, **search):
    return insight.wrong_answers(room.school, room.teacher, quiz.id, AnswerSearch(**search))[1]


def counts(room, quiz):
    return {
        m.mistake: (m.students, m.out_of, m.corrected) for m in report(room, quiz).misconceptions
    }


def get_right(room, quiz, items, student=None):
    """Answers by the items' ids, wherever they were shuffled to."""
    attempt = room.start(quiz, student or room.student())
    for position, slot in enumerate(attempt.scheme.slots, start=1):
        if slot.entry in items:
            room.submit(attempt, position, **RIGHT)
    return finishing.finish(room.school, SERVER, attempt.id)


def test_difficulty_and_discrimination_follow_items_through_shuffling(room):
    quiz = room.quiz([A, B, C], shuffle=True)
    for items in PATTERN:
        get_right(room, quiz, items)
    found = report(room, quiz)
    assert [(item.item, item.difficulty) for item in found.items] == [
        ("a", 0.6),
        ("b", 0.6),
        ("c", 0.4),
    ]
    assert found.items[0].discrimination == approx(A_WITH_THE_REST)
    assert (found.spread.mean, found.spread.median) == approx((8 / 15, 2 / 3))


def test_a_dropped_item_keeps_its_figures_but_leaves_the_others(room):
    quiz = room.quiz([A, B, C])
    for items in PATTERN:
        get_right(room, quiz, items)
    drop = regrading.Amendment(items={"c": {"dropped": True}})
    regrading.regrade(room.school, room.teacher, quiz.id, drop)
    a, _, c = report(room, quiz).items
    assert a.discrimination == approx(A_WITH_B)
    assert (c.dropped, c.difficulty) == (True, 0.4)
    assert c.discrimination == approx(0.6 / (1.2 * 2.8) ** 0.5)


def test_an_item_in_a_pool_is_judged_only_by_those_who_drew_it(room):
    quiz = room.quiz([A | {"group": "g"}, B | {"group": "g"}], picks={"g": 1})
    drew = [get_right(room, quiz, "a").scheme.slots[0].entry for _ in range(8)]
    found = {item.item: (item.students, item.difficulty) for item in report(room, quiz).items}
    assert found == {name: (drew.count(name), name == "a") for name in drew}


def test_items_are_judged_by_first_attempts_and_the_spread_by_the_score_that_counts(room):
    quiz, student = room.quiz([A], attempts=2), room.student()
    get_right(room, quiz, "", student)
    get_right(room, quiz, "a", student)
    found = report(room, quiz)
    assert (found.items[0].students, found.items[0].difficulty, found.spread.mean) == (1, 0, 1)


@pytest.mark.parametrize("pattern", [("ab", "", "ab", ""), ("a", "a", "ab", "ab", "a")])
def test_too_few_students_or_equal_marks_give_no_discrimination(room, pattern):
    quiz = room.quiz([A, B])
    for items in pattern:
        get_right(room, quiz, items)
    assert [item.discrimination for item in report(room, quiz).items] == [None, None]


def test_an_open_attempt_is_scored_only_once_it_is_all_answered(room):
    quiz = room.quiz()
    attempt = room.start(quiz, room.student())
    room.submit(attempt, theta_new="4.2")
    found = report(room, quiz)
    assert (found.started, found.spread, found.items, len(found.misconceptions)) == (1, None, [], 1)
    room.submit(attempt, v_new="1")
    assert report(room, quiz).spread.mean == 0.5


def test_a_written_answer_is_unknown_until_it_is_marked(room):
    quiz = room.quiz([ESSAY])
    first, _ = sit(room, quiz, answer="Yes."), sit(room, quiz, answer="No.")
    assert report(room, quiz).items[0].difficulty is None
    overriding.set_mark(
        room.school, room.teacher, first.id, 1, "answer", overriding.Override(points=3)
    )
    found = report(room, quiz)
    assert (found.unmarked, found.items[0].students, found.items[0].difficulty) == (1, 1, 0.75)


def test_a_dropped_written_answer_is_not_left_to_mark(room):
    quiz = room.quiz([ESSAY | {"id": "essay"}, A])
    sit(room, quiz, answer="Yes.")
    dropped = regrading.Amendment(items={"essay": {"dropped": True}})
    regrading.regrade(room.school, room.teacher, quiz.id, dropped)
    assert report(room, quiz).unmarked == 0


def test_an_item_that_was_removed_comes_last(room):
    quiz = room.quiz([A, B])
    get_right(room, quiz, "a")
    edit(room, quiz, items=[B])
    assert [(item.item, item.number) for item in report(room, quiz).items] == [
        ("b", 1),
        ("a", None),
    ]


def test_a_mistake_is_out_of_those_who_answered_a_part_that_could_show_it(room):
    quiz = room.quiz([MOMENTUM, BOUND])
    sit(room, quiz, room.student(name="Ann"), **OLD_VELOCITY)
    sit(room, quiz, **RIGHT)
    sit(room, quiz, **RIGHT)
    sit(room, quiz, v_new="1")
    sit(room, quiz)
    [figure] = report(room, quiz).misconceptions
    assert (figure.summary, figure.students, figure.out_of) == (
        "stepped with the old velocity",
        1,
        3,
    )
    [answer] = behind(room, quiz, family="momentum-step", mistake="old-velocity")
    assert (answer.name, answer.part, answer.typed, answer.key) == (
        "Ann",
        "theta_new",
        "4.2",
        "4.8",
    )


def test_a_student_counts_once_and_is_corrected_by_their_latest_answers(room):
    quiz, student = room.quiz([A, B], attempts=2), room.student()
    attempt = room.start(quiz, student)
    for position in (1, 2):
        room.submit(attempt, position, **OLD_VELOCITY)
    room.submit(attempt, 2, **RIGHT)
    assert counts(room, quiz) == {"old-velocity": (1, 1, 0)}
    finishing.finish(room.school, SERVER, attempt.id)
    get_right(room, quiz, "ab", student)
    assert counts(room, quiz) == {"old-velocity": (1, 1, 1)}


def test_in_an_exam_only_the_final_answer_shows_a_mistake(room, clock):
    quiz = set_exam(room, clock, [MOMENTUM])
    attempt = room.start(quiz, room.student())
    room.submit(attempt, **OLD_VELOCITY)
    room.submit(attempt, **RIGHT)
    assert counts(room, quiz) == {}


def test_wrong_answers_that_match_nothing_are_listed(room):
    quiz = room.quiz()
    sit(room, quiz, v_new="77")
    sit(room, quiz, **OLD_VELOCITY)
    sit(room, quiz, v_new="((")
    assert [(answer.typed, answer.key) for answer in behind(room, quiz)] == [("77", "1")]
    assert report(room, quiz).unmatched == 1
    with pytest.raises(Invalid, match="family"):
        behind(room, quiz, mistake="old-velocity")


def test_a_wrong_choice_is_shown_in_its_words(room):
    quiz = room.quiz([MOMENTUM | {"multiple_choice": ["theta_new"]}])
    attempt, [chosen] = next(  # not every set of choices has this mistake among them
        (attempt, mistake.value)
        for attempt in (room.start(quiz, room.student()) for _ in range(50))
        for mistake in room.items(attempt)[0].part("theta_new").mistakes
        if mistake.id == "old-velocity"
    )
    room.submit(attempt, theta_new=chosen)
    [answer] = behind(room, quiz, family="momentum-step", mistake="old-velocity")
    assert "4.2" in answer.typed
    assert "4.8" in answer.key


def test_withdrawn_and_excused_students_and_other_sections_are_left_out(room):
    quiz = room.quiz()
    gone, excused, *_ = everyone = [room.student(section=section) for section in "AAAB"]
    for student in everyone:
        sit(room, quiz, student, **OLD_VELOCITY)
    students.set_withdrawn(room.school, room.teacher, gone.student_id, True)
    extending.extend(
        room.school, room.teacher, quiz.id, excused.student_id, Extension(excused=True)
    )
    found = report(room, quiz, section="A")
    assert (found.students, found.spread.students, found.misconceptions[0].out_of) == (1, 1, 1)
