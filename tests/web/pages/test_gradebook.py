from grader.web.pages import gradebook
from tests.support.quizzing import ESSAY, assistant_in, sit


def test_a_score_links_to_its_attempt_and_a_name_stays_text(room, visit):
    attempt = sit(room, room.quiz(), room.student(name="<b>Ann</b>"), v_new="1")
    page = visit(assistant_in(room)).get(f"/courses/{room.course_id}/gradebook").text
    assert f'<a href="/attempts/{attempt.id}/record">0.5</a>' in page
    assert "&lt;b&gt;Ann" in page
    assert "50.0%" in page


def test_search_section_and_paging_choose_the_rows(room, visit, monkeypatch):
    monkeypatch.setattr(gradebook, "PAGE_SIZE", 2)
    room.quiz()
    sections = {"Émile": "A", "Bruno": "B", "Zelda": "B"}
    for name, section in sections.items():
        room.student(name=name, section=section)

    def shown(**query):
        page = visit(room.teacher).get(f"/courses/{room.course_id}/gradebook", query_string=query)
        return [name for name in sections if name in page.text]

    assert shown(q="emile") == ["Émile"]
    assert shown(section="B", quiz="") == ["Bruno", "Zelda"]
    assert shown(page=2) == ["Zelda"]


def test_the_page_of_files_names_whoever_an_lms_would_miss_and_what_is_unmarked(room, visit):
    sit(room, room.quiz([ESSAY]), room.student("1", "Ann"), answer="Because.")
    room.student("Bob", "Bob")
    page = visit(room.teacher).get(f"/courses/{room.course_id}/gradebook/files").text
    _, canvas, moodle, blackboard, brightspace = page.split('<section class="card')
    assert "1 written answer to mark" in page
    assert "1 student matched by name alone" in canvas
    for card in (moodle, brightspace):
        assert "1 student left out" in card
        assert ">Bob<" in card
        assert ">Ann<" not in card
    assert "No student can be matched" in blackboard
    assert "layout=blackboard" not in page
