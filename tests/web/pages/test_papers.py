import re

import pytest
from msgspec.structs import replace
from sqlalchemy import select, update

from grader.classroom import items, students
from grader.classroom.attempts import decode_item, encode
from grader.classroom.questions import editing
from grader.classroom.students import StudentDetails
from grader.storage.tables.papers import paper_items
from grader.web.pages import papers as pages
from problems import catalogue
from problems.item import Choice
from tests.support.forms import Form
from tests.support.printing import make_papers, mark_paper
from tests.support.questions import CHOICE, PINS, question, write
from tests.support.quizzing import BOUND, ESSAY, assistant_in, edit, set_exam
from tests.support.service import MOMENTUM, Room

EVERY_FAMILY = [{"family": family_id} for family_id in catalogue.families()]


def papers_in(client, quiz, paper, view):
    page = client.get(f"/quizzes/{quiz.id}/paper-sets/{paper.set_id}/{view}").text
    return page[page.index("<article") : page.rindex("</article>")]


def test_papers_and_key_stay_as_printed_whatever_changes(room, visit, clock, monkeypatch):
    quiz, teacher = room.quiz([*EVERY_FAMILY, ESSAY], shuffle=True), visit(room.teacher)
    ann, bob = room.student(name="Ann"), room.student(name="Bob")
    paper = make_papers(room, quiz)[0]
    before = [papers_in(teacher, quiz, paper, view) for view in ("print", "key", "key?short")]

    edit(room, quiz, title="Other", items=[BOUND], tolerance={"mode": "exact"})
    students.change(
        room.school, room.teacher, ann.student_id, StudentDetails(external_id="z", name="Zoe")
    )
    students.set_withdrawn(room.school, room.teacher, bob.student_id, True)
    room.student(name="Abe")
    make_papers(room, quiz, again=True)
    monkeypatch.setattr(items, "draw", None)
    clock.advance(days=3)
    teacher = visit(room.teacher)
    assert [papers_in(teacher, quiz, paper, v) for v in ("print", "key", "key?short")] == before


def test_a_paper_would_be_the_same_if_its_key_were_different(room, visit, database):
    quiz, teacher = room.quiz([*EVERY_FAMILY, ESSAY]), visit(room.teacher)
    room.student()
    [paper] = make_papers(room, quiz)
    before = papers_in(teacher, quiz, paper, "print")

    def rekeyed(part):
        choices = tuple(Choice("leak", choice.text) for choice in part.choices)
        return replace(part, key="leak", mistakes=(), choices=choices, formula=None, follow=())

    with database.write() as connection:
        for row in connection.execute(select(paper_items)).all():
            item = decode_item(row.item)
            parts = [rekeyed(part) for part in item.parts]
            parts = [p if p.start else replace(p, value=("7",) * len(p.value)) for p in parts]
            item = replace(item, parts=parts, solution=("leak",), hints=(), solution_figures=())
            changed = update(paper_items).filter_by(position=row.position)
            connection.execute(changed, {"item": encode(replace(item, params={}))})
    after = papers_in(teacher, quiz, paper, "print")
    assert without_digits_asked(after) == without_digits_asked(before)


def without_digits_asked(page):
    """How many digits to give is the one thing on a paper that is worked out from its key."""
    return re.sub(r'<(p|span) class="help">[^<]*</\1>|\s', "", page)


def test_a_key_explains_a_wrong_option_and_does_not_repeat_it(room, visit):
    quiz = room.quiz([{"family": write(room, CHOICE).family.id}])
    room.student()
    key = papers_in(visit(room.teacher), quiz, *make_papers(room, quiz), "key")
    assert "<li>Along the gradient: That is uphill.</li>" in key


def test_a_mistyped_student_id_stays_in_the_form(room, visit):
    quiz = room.quiz()
    room.student()
    make_papers(room, quiz)
    page = visit(room.teacher).submit(f"/quizzes/{quiz.id}/papers", {"student": "nobody"}).text
    assert ("no such student" in page, 'value="nobody"' in page) == (True, True)


def test_a_large_set_is_printed_in_batches_that_miss_nobody(room, visit, monkeypatch):
    monkeypatch.setattr(pages, "ITEMS_IN_A_PRINT_JOB", 4)
    quiz, teacher = room.quiz([BOUND, MOMENTUM]), visit(room.teacher)
    for name in "ABCDE":
        room.student(name=name)
    paper = make_papers(room, quiz)[0]
    batches = [papers_in(teacher, quiz, paper, f"print?page={number}") for number in (1, 2, 3)]
    assert ["".join(re.findall("<h2>(.)</h2>", each)) for each in batches] == ["AB", "CD", "E"]


@pytest.mark.parametrize("typed", ["5", "-1", "", "four"])
def test_an_assistant_enters_marks_and_loses_nothing_to_a_slip(room, visit, typed):
    quiz, assistant = room.quiz([BOUND, ESSAY]), visit(assistant_in(room))
    room.student()
    [paper] = make_papers(room, quiz)
    form = Form(assistant, assistant.get(f"/quizzes/{quiz.id}/papers/{paper.id}"))
    assert form.press({"points.1": "1/2", "points.2": typed}).status_code == 422
    assert "Item 2: " in form.text and form.fields["points.2"] == typed
    assert "2 of 5" in assistant.get(form.press({"points.2": "1,5"}).location).text
    assert assistant.submit(f"/quizzes/{quiz.id}/papers").status_code == 403


def test_papers_open_to_nobody_else_by_any_quizs_address(room, visit):
    quiz, student, other = room.quiz(), room.student(), Room(room.school)
    [paper] = make_papers(room, quiz)
    paths = [f"paper-sets/{paper.set_id}{view}" for view in ("", "/print", "/key")]
    for actor, quiz_id in (
        (student, quiz.id),
        (other.teacher, quiz.id),
        (other.teacher, other.quiz().id),
    ):
        client = visit(actor)
        for path in (*paths, f"papers/{paper.id}"):
            assert client.get(f"/quizzes/{quiz_id}/{path}").status_code in (302, 303, 403, 404)
        for path in (f"papers/{paper.id}", f"{paths[0]}/delete"):
            reply = client.submit(f"/quizzes/{quiz_id}/{path}", {"points.1": "1"})
            assert reply.status_code in (403, 404) or reply.location.startswith("/sign-in")


def test_a_student_is_not_told_that_a_marked_paper_was_left_blank(room, visit, clock):
    quiz, student = set_exam(room, clock, [BOUND, ESSAY]), room.student()
    attempt_id = mark_paper(room, quiz, *make_papers(room, quiz), 0, 3).attempt_id
    for hours, is_released in ((0, False), (4, True)):
        clock.advance(hours=hours)
        shown = visit(student).get(f"/attempts/{attempt_id}").text
        item = visit(student).get(f"/attempts/{attempt_id}/items/1").text
        assert "not answered" not in (shown + item).lower()
        assert ("Not correct" in shown, "Marked on paper" in item) == (is_released, is_released)


def test_a_teachers_own_question_keeps_its_key_after_it_is_rewritten(room, visit):
    own = write(room)
    quiz, teacher = room.quiz([{"family": own.family.id, "set": PINS}]), visit(room.teacher)
    room.student()
    [paper] = make_papers(room, quiz)
    key = papers_in(teacher, quiz, paper, "key")
    assert "<mn>1.8</mn>" in key and "dropped the 2" in key
    editing.change(room.school, room.teacher, room.course_id, own.id, question(title="Another"))
    assert papers_in(teacher, quiz, paper, "key") == key


def test_a_script_makes_reads_and_marks_papers(room, api, visit):
    quiz, student = room.quiz([MOMENTUM, {"family": "match-the-path"}, ESSAY]), room.student("ann")
    root = f"/api/v1/quizzes/{quiz.id}"
    made = api.post(f"{root}/paper-sets")
    assert (made.status_code, api.post(f"{root}/paper-sets").status_code) == (201, 409)
    [listed] = api.get(f"{root}/paper-sets/{made.json['id']}/papers").json["items"]
    paper = f"{root}/papers/{listed['id']}"
    asked = api.get(paper)
    assert not re.search('"(key|value|solution|mistakes|params)"', asked.text)
    assert asked.json["items"][1]["figures"][0]["src"].startswith("data:image/svg+xml")

    marked = api.put(f"{paper}/marks", json={"points": [1, 0.5, 2]}).json
    keyed = api.get(f"{paper}?include=key").json["items"]
    assert keyed[0]["parts"][1]["key"] == "4.8"
    assert [item["points"] for item in keyed] == [1, 0.5, 2]
    [score] = api.get(f"/api/v1/courses/{room.course_id}/scores").json["items"]
    assert (score["student"], score["score"], score["max_score"]) == ("ann", 3.5, 6)
    assert api.delete(f"{root}/paper-sets/{made.json['id']}").status_code == 409
    assert "Marked on paper" in visit(student).get(f"/attempts/{marked['attempt']}/items/1").text
    for view in ("", "/insight", "/queue", "/log"):
        assert visit(room.teacher).get(f"/quizzes/{quiz.id}{view}").status_code == 200
