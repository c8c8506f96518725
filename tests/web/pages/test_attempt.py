import re
from html import unescape

import pytest
from msgspec import structs

from grader.classroom import attempts
from grader.classroom.disputes import overriding
from problems import catalogue
from tests.support.databases import sqlite_only
from tests.support.service import MOMENTUM

WRITTEN = {"family": "written", "prompt": "Why?", "model_answer": "Because it averages."}


class Sitting:
    """A student with an open attempt, in a browser without JavaScript."""

    def __init__(self, room, visit, *items, **rules):
        self.student = room.student()
        self.attempt = room.start(room.quiz(items or [MOMENTUM], **rules), self.student)
        self.client = visit(self.student)
        self.url = f"/attempts/{self.attempt.id}"

    def get(self, path="/items/1"):
        return self.client.get(self.url + path, follow_redirects=True).text

    def post(self, path="/items/1", fields=(), **answers):
        typed = {f"answer.{part}": text for part, text in answers.items()}
        return self.client.submit(self.url + path, typed | dict(fields), follow_redirects=True)


@pytest.fixture
def sit(room, visit):
    return lambda *items, **rules: Sitting(room, visit, *items, **rules)


@pytest.fixture
def exam(clock):
    return {"feedback": "after-close", "closes_at": clock.later(hours=1)}


def verdicts(page):
    return dict(re.findall(r'data-part="(\w+)"[^>]* data-verdict="(\w+)"', page))


def without_ids(page):
    """Less what differs between any two students."""
    return re.sub(
        r'attempts/\d+|data-attempt="\d+|quizzes/\d+|Student s\d+|value="[^"]{60,}', "", page
    )


def test_a_mistake_is_named_and_linked_to_its_lesson(sit):
    page = sit().post(v_new="1", theta_new="4.2").text
    assert verdicts(page) == {"v_new": "correct", "theta_new": "incorrect"}
    assert "old velocity" in page
    assert 'href="/lessons/momentum"' in page
    assert "2 tries left" in page


def test_a_script_is_sent_only_what_changed_and_no_verdict_in_an_exam(sit, exam):
    def changes(sitting):
        typed = {"answer.v_new": "1", "answer.theta_new": "4.2"}
        headers = {"X-Requested-With": "fetch"}
        return sitting.client.submit(f"{sitting.url}/items/1", typed, headers=headers).json

    assert "0.5 of 1 point" in changes(sit())["changes"]
    hidden = changes(sit(**exam))["changes"]
    assert verdicts(hidden) == {"v_new": "saved", "theta_new": "saved"}
    assert not re.search(r"\b[Cc]orrect|old velocity| of 1", hidden)


def test_follow_through_is_explained(sit):
    page = sit().post(v_new="1.5", theta_new="4.7").text
    assert verdicts(page) == {"v_new": "incorrect", "theta_new": "correct"}
    assert "earlier answer" in page


def test_blank_unreadable_and_repeated_answers_use_no_try(sit):
    sitting = sit()
    assert sitting.post(v_new=" ", theta_new="").status_code == 422
    assert verdicts(sitting.post(v_new="3 1/2", theta_new="").text) == {"v_new": "invalid"}
    sitting.post(v_new="7")
    page = sitting.post(v_new="7").text
    assert re.findall(r"(\d) tries left", page) == ["2", "3"]


def test_a_refused_submission_keeps_its_text(sit):
    sitting = sit(tries=1)
    sitting.post(v_new="7")
    refused = sitting.post(v_new="8", theta_new="4.81")
    assert refused.status_code == 409
    assert "Not submitted: 8" in refused.text
    assert 'value="4.81"' in refused.text


def test_an_answer_that_comes_too_late_is_shown_and_not_marked(sit, clock):
    sitting = sit(time_limit_s=60)
    clock.advance(minutes=5)
    late = sitting.post(v_new="1")
    assert late.status_code == 409
    assert "Not submitted: 1" in late.text
    assert not verdicts(late.text)


def test_the_results_say_when_typing_came_too_late_to_count(sit, exam, clock):
    sitting = sit(**exam, time_limit_s=60)
    sitting.post("/items/1/draft", v_new="1")
    clock.advance(minutes=2)
    assert "arrived after the end" not in sitting.get("")
    sitting.post("/items/1/draft", theta_new="4.8")
    assert "arrived after the end" in sitting.get("")


def test_a_delayed_save_does_not_overwrite_a_newer_one(sit):
    sitting = sit()
    sitting.post("/items/1/draft", {"sequence": 20}, v_new="1.25")
    sitting.post("/items/1/draft", {"sequence": 10}, v_new="1.2")
    assert 'value="1.25"' in sitting.get()


def test_moving_on_keeps_typing_and_finishing_submits_it(sit):
    sitting = sit(MOMENTUM, MOMENTUM)
    assert "Item 2 of 2" in sitting.post(fields={"go": 2}, v_new="1", theta_new="").text
    confirmation = sitting.post("/items/2", {"go": "finish"}, v_new="1,000", theta_new="4.8").text
    assert "1 of 2 parts not answered" in confirmation
    assert "1 of 2 parts cannot be read" in confirmation
    assert "<strong>1</strong> of 2 points" in sitting.post("/finish").text


def test_vectors_and_choices_come_back_as_given(sit):
    pins = {"g": ["3", "4"], "e0": ["0", "0"], "beta2": "0.9", "eta": "0.1"}
    sitting = sit({"family": "rmsprop-equality", "set": pins})
    page = sitting.post(fields={"entry.e_new": ["0,9", "8/5"], "choice.equal": ["yes", ""]}).text
    assert verdicts(page) == {"e_new": "correct", "equal": "correct"}
    assert 'value="0,9"' in page
    assert re.search(r'value="yes"[^>]* checked', page)


def test_asking_for_the_same_hint_twice_shows_one(sit):
    sitting = sit(hints=True)
    assert 'id="hints"' not in sitting.get()
    sitting.post(fields={"hint": 0})
    page = sitting.post(fields={"hint": 0}, v_new="0.").text
    assert page.partition('id="hints"')[2].count("<li>") == 1
    assert 'value="0."' in page


def test_a_flag_is_kept_with_its_note_as_text(sit):
    sitting = sit()
    sitting.post(fields={"flag": "", "note": "</textarea> is g right?"})
    assert "You flagged this item" in sitting.get()
    assert "&lt;/textarea&gt; is g right?" in sitting.get()


def test_a_written_answer_is_recorded_and_its_model_waits_for_the_close(sit, clock):
    sitting = sit(WRITTEN, closes_at=clock.later(hours=1))
    assert verdicts(sitting.post(answer="It\r\nsmooths.").text) == {"answer": "saved"}
    assert "for your teacher to mark" in sitting.post("/finish").text
    assert "Because it averages." not in sitting.get()
    clock.advance(hours=2)
    assert "Because it averages." in sitting.get()


def test_a_teachers_mark_and_reason_wait_for_the_release(sit, exam, room, school, clock):
    sitting = sit(**exam)
    sitting.post(v_new="2")
    sitting.post("/finish")
    mark = overriding.Override(points=0.25, reason="The method is right.")
    overriding.set_mark(school, room.teacher, sitting.attempt.id, 1, "v_new", mark)
    assert "0.25" not in sitting.get() + sitting.get("")
    clock.advance(hours=2)
    assert "0.25 of 0.5. The method is right." in sitting.get()


def test_the_solution_comes_after_finishing(sit):
    sitting = sit({"family": "stability-bound"})
    assert "Worked solution" not in sitting.get()
    sitting.post("/finish")
    assert "Worked solution" in sitting.get()


def test_before_release_an_exam_looks_the_same_whether_right_or_wrong(sit, exam, clock):
    def pages_seen(sitting, typed):
        pages = [sitting.post(v_new="1", theta_new=typed).text, sitting.get("/finish")]
        pages += [sitting.post("/finish").text, sitting.get(), sitting.get("/status")]
        return [without_ids(page).replace(typed, "typed") for page in pages]

    right, mistaken = sit(**exam), sit(**exam)
    assert pages_seen(right, "4.800") == pages_seen(mistaken, "4.200")
    clock.advance(hours=2)
    assert verdicts(right.get())["theta_new"] == "correct"
    assert "old velocity" in mistaken.get()


def test_the_last_readable_answer_is_the_one_shown_after_an_exam(sit, exam, clock):
    sitting = sit(**exam)
    sitting.post(v_new="1")
    assert "Last submitted: 1" in sitting.post(v_new="1 or 2").text
    clock.advance(hours=2)
    assert verdicts(sitting.get()) == {"v_new": "correct"}


@sqlite_only
def test_an_open_page_owes_nothing_to_the_key(sit, monkeypatch):
    """Every family's page is the same when its item is stripped of all that is secret."""
    sitting = sit(*({"family": family} for family in catalogue.families()), hints=True)
    paths = [f"/items/{position}" for position in range(1, len(catalogue.families()) + 1)]
    before = [sitting.get(path) for path in paths]
    decode = attempts.decode_item

    def stripped(stored):
        item = decode(stored)
        parts = tuple(
            structs.replace(
                part,
                key="",
                value=("7",) * len(part.value) if part.kind in ("number", "vector") else (),
                formula=None,
                bounds=("0", "1") if part.bounds else (),
                mistakes=(),
                follow=(),
            )
            for part in item.parts
        )
        hints = ("",) * len(item.hints)
        secrets = {"params": {}, "solution": (), "solution_figures": (), "hints": hints}
        return structs.replace(item, parts=parts, **secrets)

    def less_precision(page):
        """The digits asked for depend on the key's size, by design."""
        return re.sub(r'<p class="help".*?</p>|aria-describedby="[^"]*"|\s', "", without_ids(page))

    monkeypatch.setattr(attempts, "decode_item", stripped)
    for path, page in zip(paths, before, strict=True):
        assert less_precision(sitting.get(path)) == less_precision(page), path


def test_the_status_follows_the_servers_clock(sit, clock):
    sitting = sit(time_limit_s=600)
    clock.advance(minutes=4)
    status = sitting.client.get(f"{sitting.url}/status").json
    assert (status["is_open"], status["ends_at"] - status["now"]) == (True, 360_000)
    assert "6 min left" in sitting.get()
    clock.advance(minutes=7)
    assert "Time ran out" in unescape(sitting.get(""))


def test_it_is_nobody_elses(sit, room, visit):
    sitting, other = sit(), visit(room.student())
    for path in ("", "/items/1", "/finish", "/status"):
        assert other.get(sitting.url + path).status_code == 404
    for path in ("/items/1", "/items/1/draft", "/finish"):
        assert other.submit(sitting.url + path, {"answer.v_new": "1"}).status_code == 404
