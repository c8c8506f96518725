import io

import pytest

from grader.classroom.questions import editing, library
from tests.support.forms import Form
from tests.support.questions import CHOICE, PINS, STEP, write
from tests.support.service import Room

MIXED = STEP | {
    "conditions": ["a != w", "w > -9"],
    "explanation": "Done.",
    "parts": [
        STEP["parts"][0] | {"kind": "step", "symbol": "L'"},
        STEP["parts"][1],
        CHOICE["parts"][0] | {"kind": "select", "keep_order": True},
        CHOICE["parts"][0],
    ],
}


@pytest.fixture
def client(visit, room):
    return visit(room.teacher)


def address(room):
    return f"/courses/{room.course_id}/questions"


def editor(client, room, page):
    return Form(client, client.get(f"{address(room)}/{page}"), "builder")


def written_in(form):
    others = ("csrf_token", "answer.", "choice.")
    return {name: text for name, text in form.fields.items() if not name.startswith(others)}


def listed(room):
    return library.in_course(room.school, room.teacher, room.course_id)


def test_saving_the_form_untouched_changes_nothing(client, room):
    saved = write(room, MIXED)
    assert editor(client, room, saved.id).press(do="save").status_code == 303
    assert listed(room) == [saved]


def test_the_example_sent_twice_is_one_question(client, room):
    for _ in range(2):
        editor(client, room, "new?from=example").press(do="save")
    assert [each.family.title for each in listed(room)] == ["A clipped step"]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"parts.1.formula": "w - <b>"}, "Part 2: This is a comparison"),
        ({"parts.1.mistakes.0.advice": "x" * 501}, "Part 2, mistake 1: Keep this to 500 char"),
        ({"conditions": "a != w\r\n\r\na >"}, "Conditions: Line 3: "),
        ({"conditions": "a > 1\n" * 9}, "Keep this to 8 lines"),
        ({"conditions": "a > 9"}, "No draw is fair"),
        ({"conditions": "a > 2"}, "This would break item 1 of the quiz “Quiz”"),
    ],
)
def test_a_refusal_loses_nothing(client, room, typed, fault):
    saved = write(room, MIXED)
    room.quiz([{"family": saved.family.id, "set": PINS}])
    form = editor(client, room, saved.id)
    before = written_in(form)
    assert form.press(typed, do="save").status_code == 422
    assert fault in form.text
    assert written_in(form) == before | typed
    assert listed(room) == [saved]


def test_rows_are_added_moved_and_removed(client, room):
    form = editor(client, room, write(room, MIXED).id)
    for action in ("raise:parts.2", "delete:parts.3", "delete:parts.1.options.2", "add:variables"):
        form.press(do=action)
    for action in ("add:parts.0.mistakes", "add:number", "add:parts.9.options", "delete:parts.x"):
        assert form.press(do=action).status_code == 200
    form.press(do="save", as_new="on")
    original, copy = (each.question for each in listed(room))
    assert [part.name for part in copy.parts] == ["g", "choice1", "w_new"]
    assert copy.parts[1].options == original.parts[2].options[:2]
    assert (copy.variables, copy.parts[0]) == (original.variables, original.parts[0])


def test_typing_survives_the_question_being_deleted_meanwhile(client, room):
    saved = write(room)
    form = editor(client, room, saved.id)
    editing.remove(room.school, room.teacher, room.course_id, saved.id)
    form.press(title="Kept", do="save")
    assert [each.family.title for each in listed(room)] == ["Kept"]


def test_a_teachers_text_stays_text(client, room):
    tag = "<img src=x onerror=alert(1)>"
    mistake = {"formula": "a", "summary": tag, "advice": tag}
    part = STEP["parts"][0] | {"question": tag, "symbol": tag, "mistakes": [mistake]}
    saved = write(room, title=tag, prompt=f"{tag} ${tag}$ {{{{eta}}}}", parts=[part])
    for page in (address(room), f"{address(room)}/{saved.id}"):
        assert "onerror" in client.get(page).text
        assert "<img src=x" not in client.get(page).text


def test_the_list_exports_imports_opens_and_deletes(client, room, visit):
    saved, other = write(room), Room(room.school)
    file = client.get(f"{address(room)}/{saved.id}/export").data

    def sent(path, **fields):
        return (
            visit(other.teacher).submit(address(other) + path, fields, follow_redirects=True).text
        )

    assert "not a file of Ravine questions" in sent("/import", file=(io.BytesIO(b"a,b"), "a.csv"))
    assert "Imported 1 question." in sent("/import", file=(io.BytesIO(file), "a.json"))
    assert "had 1 already" in sent("/import", file=(io.BytesIO(file), "a.json"))
    [copy] = listed(other)
    assert "Students can practise" in sent(f"/{copy.id}/practice", open="on")
    assert "Deleted “One step”" in sent(f"/{copy.id}/delete")
    assert (listed(other), listed(room)) == ([], [saved])
