from datetime import UTC, datetime

import pytest

from grader.classroom import courses, quizzes
from grader.classroom.disputes import history
from grader.classroom.ready_made import PRESETS
from problems import catalogue
from tests.support.forms import Form
from tests.support.quizzing import BOUND, ESSAY, assistant_in, sit
from tests.support.service import MOMENTUM


@pytest.fixture
def backend():
    """The form reads the same whichever database is behind it."""
    return "sqlite"


@pytest.fixture
def builder(room, visit):
    client = visit(room.teacher)

    def opened(quiz=None, query=""):
        path = f"/quizzes/{quiz.id}/edit" if quiz else f"/courses/{room.course_id}/quizzes/new"
        return Form(client, client.get(path + query), "builder")

    return opened


def add(form, action):
    """Returns the prefix of the new item's fields."""
    form.press(do=action)
    return f"item.{form.fields.getlist('item')[-1]}."


def saved(room):
    return quizzes.in_course(room.school, room.teacher, room.course_id)[-1].plan


def in_london(room):
    details = courses.CourseDetails(title="Test 101", timezone="Europe/London")
    courses.change(room.school, room.teacher, room.course_id, details)


def test_a_first_quiz_takes_a_title_and_an_item(builder, room):
    form = builder()
    add(form, "add:stability-bound")
    assert form.press(title="Week 1", do="save").status_code == 303
    plan = saved(room)
    assert (plan.title, [entry.family for entry in plan.items]) == ("Week 1", ["stability-bound"])
    assert dict(plan).items() >= PRESETS["homework"].rules.items()


def test_an_exam_with_every_kind_of_item(builder, room):
    in_london(room)
    form = builder()
    first, second = add(form, "add:momentum-step"), add(form, "add:stability-bound")
    essay = add(form, "write:momentum")
    form.press(do=f"up:{essay.split('.')[1]}")
    form.press(do="preset:exam")
    fields = {
        first + "group": "A",
        first + "multiple_choice": "v_new+theta_new",
        first + "set.convention": "scaled",
        second + "group": "A",
        second + "set.a": "3, 27",
        second + "steps": "all",
        second + "tolerance": "relative",
        second + "tolerance.amount": "0,5",
        essay + "points": "5/2",
    }
    times = {"opens_at": "2027-03-27T09:00", "closes_at": "2027-03-28T09:00"}
    assert form.press(fields, title="Exam", do="save", **times).status_code == 422
    assert "Say how many of this group" in form.text
    assert form.press({"picks.A": "1"}, do="save").status_code == 303

    plan = saved(room)
    assert [entry.family for entry in plan.items] == ["momentum-step", "written", "stability-bound"]
    assert (plan.picks, plan.max_score, plan.time_limit_s) == ({"A": 1}, 3.5, 3600)
    assert (plan.opens_at.hour, plan.closes_at.hour) == (9, 8)  # the clocks go forward in between
    assert plan.items[0].multiple_choice == ["v_new+theta_new"]
    assert "larger learning rate" in plan.items[1].prompt
    assert (plan.items[2].steps, plan.items[2].tolerance.amount) == (True, "0.005")


def test_a_form_that_is_sent_twice_makes_one_quiz(builder, room):
    form = builder()
    add(form, "add:stability-bound")
    sent = form.fields.to_dict() | {"title": "Week 1", "do": "save"}
    assert [form.client.submit(form.url, sent).status_code for _ in range(2)] == [303, 303]
    assert len(quizzes.in_course(room.school, room.teacher, room.course_id)) == 1


def test_mastery_homework(builder, room):
    form = builder()
    add(form, "add:stability-bound")
    form.press(do="preset:mastery")
    assert form.press(title="Drill", mastery_streak="", do="save").status_code == 422
    form.press(mastery_streak="5", do="save")
    assert saved(room).mastery_streak == 5


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("title", "", "Fill this in"),
        ("tries", "2.5", "must be a whole number"),
        ("try_cost", "150", "from 0 to 100"),
        ("time_limit_s", "-5", "number of minutes"),
        ("time_limit_s", "1,000", "thousands or decimals"),
        ("opens_at", "2027-03-28T01:30", "does not exist in Europe/London"),
        ("closes_at", "2027-10-31T01:30", "happens twice in Europe/London"),
        ("closes_at", "", "needs a closing time."),
        ("{item}points", "-1", "greater than or equal to 0"),
        ("{item}set.beta", "1", "beta must be"),
        ("{item}tolerance.amount", "", "takes 1 to 15 digits"),
    ],
)
def test_a_fault_is_named_at_its_field_and_nothing_typed_is_lost(
    builder, room, field, typed, cause
):
    in_london(room)
    form = builder()
    item, essay = add(form, "add:momentum-step"), add(form, "write:own")
    field = field.format(item=item)
    fields = {
        "title": "Exam",
        "feedback": "after-close",
        "closes_at": "2027-12-01T12:00",
        item + "tolerance": "significant",
        item + "tolerance.amount": "4",
        essay + "prompt": "Why <b>?\n\nSay.",
        field: typed,
    }
    assert form.press(fields, do="save").status_code == 422
    assert cause in form.text.partition(f'id="{field}-error">')[2].partition("</p>")[0]
    assert {name: form.fields[name] for name in fields} == fields
    assert quizzes.in_course(room.school, room.teacher, room.course_id) == []


def test_weak_numbers_name_the_mistake_that_they_hide(builder):
    form = builder()
    item = add(form, "add:momentum-step")
    weak = {
        "convention": "unscaled",
        "theta": "2",
        "v": "4",
        "g": "2",
        "beta": "0.5",
        "eta": "0.25",
    }
    form.press({f"{item}set.{name}": text for name, text in weak.items()}, do="check")
    assert "old velocity" in form.text.partition("cannot recognise")[2].partition("</ul>")[0]


def test_the_preview_keeps_its_numbers_and_marks_an_answer(builder):
    form = builder()
    item = add(form, "add:stability-bound")
    seed = form.fields["seed"]
    form.press({item + "set.a": "3, 27", "answer.kappa": "9"}, do="check")
    assert ('data-verdict="correct"' in form.text, form.fields["seed"]) == (True, seed)
    form.press(do="redraw")
    assert (form.fields["answer.kappa"], form.fields["seed"] != seed) == ("", True)


def test_saving_a_scripts_quiz_untouched_changes_nothing(builder, room):
    in_london(room)
    pair = MOMENTUM | {"multiple_choice": ["v_new+theta_new"], "group": "Pair", "points": 1 / 3}
    quiz = room.quiz(
        [pair, BOUND | {"tolerance": {"mode": "relative", "amount": "1%"}, "dropped": True}, ESSAY],
        closes_at=datetime(2027, 10, 31, 1, 30, 15, tzinfo=UTC),  # the second 01:30 of that night
        time_limit_s=100,
        try_cost=0.07,
        follow_through=False,
    )
    assert builder(quiz).press(do="save").status_code == 303
    logged = history.newest_first(room.school, room.teacher, quiz.id, 0, 10)
    assert [event.summary for event in logged] == ["Made the quiz."]


def test_every_family_can_be_previewed(builder, room):
    quiz = room.quiz([{"id": name, "family": name} for name in catalogue.families()])
    form = builder(quiz)
    assert form.fields.getlist("item") == list(catalogue.families())
    assert '<p class="field-error"' not in form.text


@pytest.mark.parametrize(
    ("wanted", "onwards"),
    [("/lti/pick?a=1", "/lti/pick?a=1&quiz={}"), ("//example.com", "/quizzes/{}")],
)
def test_it_goes_back_only_to_a_page_of_this_site(builder, room, wanted, onwards):
    form = builder(query=f"?next={wanted}")
    add(form, "add:stability-bound")
    reply = form.press(title="Linked", do="save")
    [quiz] = quizzes.in_course(room.school, room.teacher, room.course_id)
    assert reply.location == onwards.format(quiz.id)


def test_a_started_quiz_is_copied_but_not_deleted(room, visit, clock):
    client, quiz = visit(room.teacher), room.quiz(closes_at=clock.later(days=1))
    sit(room, quiz)
    assert client.submit(f"/quizzes/{quiz.id}/delete").status_code == 409
    reply = client.submit(f"/quizzes/{quiz.id}/copy", {"course": room.course_id, "shift_days": 7})
    assert (saved(room).title, saved(room).closes_at) == ("Quiz (copy)", clock.later(days=8))
    client.submit(reply.location.replace("edit", "delete"))
    assert saved(room).title == "Quiz"


def test_an_assistant_cannot_build(room, visit):
    client, quiz = visit(assistant_in(room)), room.quiz()
    assert client.get(f"/courses/{room.course_id}/quizzes/new").status_code == 403
    assert client.submit(f"/quizzes/{quiz.id}/edit", {"do": "save"}).status_code == 403
