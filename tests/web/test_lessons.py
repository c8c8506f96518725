import pytest

from grader.web.lab_form import LabForm
from grader.web.lessons import LESSONS
from problems import catalogue

TEACHING_PAGES = ("/lessons", "/lessons/adam", "/lab", "/lab/results")


@pytest.fixture
def backend():
    return "sqlite"


def test_the_index_links_to_a_lesson_for_every_topic(visit):
    page = visit().get("/lessons").text
    assert list(LESSONS) == list(catalogue.TOPICS)
    assert all(f'href="/lessons/{topic}"' in page for topic in catalogue.TOPICS)


@pytest.mark.parametrize("topic", LESSONS)
def test_a_lesson_has_its_figure_example_and_experiments(visit, topic):
    lesson = LESSONS[topic]
    page = visit().get(f"/lessons/{topic}").text
    assert lesson.picture in page
    assert "Worked solution" in page
    assert "$" not in page
    assert catalogue.family(lesson.family).topic == topic
    assert all(LabForm(query).experiment.optimizers for query in lesson.lab_queries().values())


def test_an_unknown_topic_is_not_found(visit):
    assert visit().get("/lessons/calculus").status_code == 404


@pytest.mark.parametrize("path", TEACHING_PAGES)
def test_an_exam_closes_them_to_all_but_teachers_until_it_ends(visit, room, clock, path):
    room.quiz(closes_public_pages=True, closes_at=clock.later(hours=1))
    assert visit().get(path).status_code == 403
    assert visit(room.student()).get(path).status_code == 403
    assert visit(room.teacher).get(path).status_code == 200
    clock.advance(hours=2)
    assert visit().get(path).status_code == 200
