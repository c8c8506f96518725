from playwright.sync_api import expect

from grader.classroom import answering
from tests.support.answering import press
from tests.support.browsing import assert_accessible, sign_in_teacher
from tests.support.quizzing import BOUND, ESSAY, set_exam, sit, stored_score, type_in


def test_a_dispute_from_flag_to_log(page, room, clock):
    quiz, student = set_exam(room, clock, [BOUND]), room.student(name="Ann Lee")
    attempt = room.start(quiz, student)
    room.submit(attempt, kappa="1/9")
    type_in(room, attempt, eta_max="0,0,37")
    answering.flag(room.school, student, attempt.id, 1, answering.Flag(note="Which way up?"))
    clock.advance(hours=4)
    sign_in_teacher(page, room)
    page.goto(f"/quizzes/{quiz.id}")
    page.get_by_role("link", name="1 flag to answer").click()
    assert_accessible(page)
    page.get_by_role("link", name="Ann Lee, item 1").first.click()
    assert_accessible(page)

    press(page, "Accept")
    expect(page.get_by_role("alert")).to_contain_text("Correct the text")
    page.get_by_label("Read it as").fill("0.037")
    press(page, "Accept")
    expect(page.get_by_text("accepted by a teacher")).to_be_visible()
    page.get_by_text("Change the mark of item 1, part kappa").click()
    page.get_by_role("textbox", name="Points").fill("0.25")
    page.get_by_role("textbox", name="Reason").fill("Only upside down.")
    press(page, "Save the mark")
    page.get_by_label("Reply").fill("Largest over smallest.")
    press(page, "Resolve")
    expect(page.get_by_text("Flagged, and resolved")).to_be_visible()
    assert stored_score(room, attempt) == (0.75, 1)

    page.get_by_role("link", name="To mark").click()
    expect(page.get_by_text("Nothing is waiting for you")).to_be_visible()
    page.get_by_role("link", name="Log", exact=True).click()
    expect(page.get_by_text("Only upside down.")).to_be_visible()
    assert_accessible(page)


def test_written_answers_are_marked_by_keyboard_alone(page, room):
    quiz = room.quiz([ESSAY])
    sat = [sit(room, quiz, answer=text) for text in ("First words", "Second words")]
    sign_in_teacher(page, room)
    page.goto(f"/quizzes/{quiz.id}/queue")
    page.get_by_role("link", name="Mark 2 answers").click()
    assert_accessible(page)
    for words, keys in (("First words", "4\n"), ("Second words", "1.5\n")):
        expect(page.get_by_text(words)).to_be_visible()
        expect(page.get_by_label("Points, out of 4")).to_be_focused()
        page.keyboard.type(keys)
    expect(page.get_by_text("Every answer so far is marked")).to_be_visible()
    assert [stored_score(room, attempt)[0] for attempt in sat] == [4, 1.5]


def test_the_live_view_refreshes_itself_without_losing_focus(page, room):
    quiz, ann = room.quiz([BOUND]), room.student(name="Ann")
    sign_in_teacher(page, room)
    page.clock.install()
    page.goto(f"/quizzes/{quiz.id}")
    assert_accessible(page)
    link = page.get_by_role("link", name="Add for Ann")
    link.focus()
    room.student(name="Aaron")
    room.submit(room.start(quiz, ann), kappa="9")
    page.clock.fast_forward(5000)
    expect(page.get_by_role("row", name="Ann")).to_contain_text("0.5 / 1")
    expect(link).to_be_focused()
