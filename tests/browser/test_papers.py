import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from problems import catalogue
from tests.support.answering import press
from tests.support.browsing import PHONE, assert_accessible, sign_in_teacher
from tests.support.moodle import read_bank
from tests.support.printing import make_papers
from tests.support.quizzing import BOUND, ESSAY

# Marks the top and the bottom of each item without moving anything.
MARK_ITEMS = """() => document.querySelectorAll(".paper-item").forEach((item, number) => {
  item.style.position = "relative";
  for (const edge of ["top", "bottom"]) {
    const mark = item.appendChild(document.createElement("span"));
    mark.textContent = `${edge}@${number}@`;
    Object.assign(mark.style, {position: "absolute", right: "40%", [edge]: 0, fontSize: "6px"});
  }
})"""


def printed_pages(page, size):
    if not shutil.which("pdftotext"):
        pytest.skip("Install Poppler (Debian: apt install poppler-utils) to run this test.")
    page.evaluate(MARK_ITEMS)
    text = subprocess.check_output(["pdftotext", "-raw", "-", "-"], input=page.pdf(format=size))
    return text.decode().split("\f")[:-1]


@pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
@pytest.mark.parametrize(("size", "steps"), [("A4", None), ("Letter", True)])
def test_in_print_no_item_is_split_and_each_student_starts_a_page(page, room, size, steps):
    entries = [{"family": family_id, "steps": steps} for family_id in catalogue.families()]
    quiz = room.quiz([*entries, ESSAY], shuffle=True)
    room.student(name="Ann Lee"), room.student(name="Bo Chen")
    papers = make_papers(room, quiz)
    sign_in_teacher(page, room)
    for view, title in (("print", ""), ("key", "Key: ")):
        page.goto(f"/quizzes/{quiz.id}/paper-sets/{papers[0].set_id}/{view}")
        pages, seen, starts = printed_pages(page, size), set(), {}
        for text in pages:
            tops, bottoms = (set(re.findall(rf"{edge}@(\d+)@", text)) for edge in ("top", "bottom"))
            assert tops and tops == bottoms
            seen |= tops
            [paper_id] = set(re.findall(r"Paper (\d+)", text))
            starts.setdefault(int(paper_id), text)
        assert len(seen) == 2 * len(quiz.plan.items)
        assert all(starts[paper.id].startswith(title + paper.name) for paper in papers)
        assert ("Because." in "".join(pages)) == (view == "key")


def test_from_making_papers_to_marking_them_by_keyboard(open_page, room):
    page, quiz = open_page(viewport=PHONE), room.quiz([BOUND, ESSAY])
    room.student(name="Ann Lee"), room.student(name="Bo Chen")
    sign_in_teacher(page, room)
    page.goto(f"/quizzes/{quiz.id}")
    page.get_by_role("link", name="On paper").click()
    press(page, "Make papers")
    assert_accessible(page)
    for link in ("Papers of set", "Key of set", "Marks of set"):
        page.goto(f"/quizzes/{quiz.id}/papers")
        page.get_by_role("link", name=link).click()
        assert_accessible(page)
    page.get_by_role("link", name="Enter marks").click()
    assert_accessible(page)
    for name, first, second in (("Ann Lee", "1", "3"), ("Bo Chen", "0.5", "0")):
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        expect(page.get_by_label("Item 1, out of 1")).to_be_focused()
        page.keyboard.type(first)
        page.keyboard.press("Tab")
        page.keyboard.type(f"{second}\n")
    expect(page.get_by_role("row", name="Ann Lee")).to_contain_text("4 of 5")
    expect(page.get_by_role("row", name="Bo Chen")).to_contain_text("0.5 of 5")


def test_the_button_downloads_a_bank(page, room):
    quiz = room.quiz([{"family": "gd-trace"}])
    sign_in_teacher(page, room)
    page.goto(f"/quizzes/{quiz.id}")
    page.get_by_role("link", name="Question bank").click()
    assert_accessible(page)
    page.get_by_label("Variants of each item").fill("3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download Moodle XML").click()
    [category] = read_bank(download.value.path().read_bytes())
    assert len(category.questions) == 3
