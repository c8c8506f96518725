import re

from sqlalchemy import func, select

from grader.storage.tables.columns import metadata
from tests.support.databases import sqlite_only

pytestmark = sqlite_only

STABILITY = "/?try=stability-bound"


def prompt_of(page):
    return re.search(r'class="prompt.*?class="parts"', page, re.DOTALL)[0]


def ticket_of(page):
    return re.search(r'name="ticket" value="(.*?)"', page)[1]


def coefficients(page):
    return [float(a or 1) for a in re.findall(r"(?:<mn>([\d.]+)</mn>)?<msubsup>", prompt_of(page))]


def row_counts(school):
    with school.database.read() as connection:
        tables = metadata.tables.values()
        return [connection.scalar(select(func.count()).select_from(table)) for table in tables]


def test_each_visit_has_new_numbers_and_a_ticket_brings_them_back(visit):
    client = visit()
    pages = [client.get("/").text for _ in range(3)]
    assert len(set(map(prompt_of, pages))) > 1
    again = client.submit("/", {"ticket": ticket_of(pages[0])}).text
    assert prompt_of(again) == prompt_of(pages[0])
    assert "Give an answer first." in again


def test_a_visitor_is_marked_and_diagnosed_and_nothing_is_stored(visit, school):
    client = visit()
    before = row_counts(school)
    page = client.submit(STABILITY, {"ticket": "any"}).text
    steepest = max(coefficients(page))
    right = client.submit(STABILITY, {"ticket": "any", "answer.eta_max": f"1/{steepest}"}).text
    wrong = client.submit(STABILITY, {"ticket": "any", "answer.eta_max": f"2/{steepest}"}).text
    assert 'data-verdict="correct"' in right
    assert 'data-verdict="incorrect"' in wrong
    assert "/lessons/curvature" in wrong
    assert row_counts(school) == before


def test_the_solution_waits_to_be_asked_for(visit):
    client = visit()
    page = client.get("/").text
    assert "Worked solution" not in page
    asked = client.submit("/", {"ticket": ticket_of(page), "solution": ""})
    assert "Worked solution" in asked.text


def test_a_student_goes_to_their_quizzes(visit, room):
    assert visit(room.student()).get("/").location == "/my"


def test_during_an_exam_it_only_shows_the_way_in(visit, room, clock):
    room.quiz(closes_at=clock.later(hours=1), closes_public_pages=True)
    page = visit().get("/").text
    assert "Sign in with your code" in page
    assert "ticket" not in page
