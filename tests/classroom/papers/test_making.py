import json
from contextlib import closing

import pytest

from grader.classroom import agenda, items, merging, setting, students
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.papers import making, stored
from grader.classroom.people import records
from grader.classroom.school import School
from grader.classroom.students import StudentDetails
from grader.storage.backups import back_up, restore
from grader.storage.database import Database
from tests.support.databases import every_row
from tests.support.printing import items_on, make_papers, mark_paper
from tests.support.quizzing import BOUND

FRESH = {"family": "momentum-step"}


def test_everyone_gets_their_own_numbers_and_no_attempt(room):
    quiz, everyone = room.quiz([FRESH]), [room.student() for _ in range(5)]
    papers = make_papers(room, quiz)
    assert len({items_on(room, paper)[0].prompt for paper in papers}) > 3
    assert not setting.is_started(room.school, quiz)
    assert agenda.assignment(room.school, everyone[0], quiz.id).stage == "open"


def test_a_paper_differs_from_its_students_attempt_even_on_the_same_seed(room, monkeypatch):
    monkeypatch.setattr(items, "new_seed", lambda: 7)
    quiz = room.quiz([FRESH])
    attempt = room.start(quiz, room.student())
    [paper] = make_papers(room, quiz)
    assert items_on(room, paper)[0].params != room.items(attempt)[0].params


def test_sets_go_by_section_and_pick_up_whoever_has_none(room, monkeypatch):
    monkeypatch.setattr(making, "MAX_ITEMS_IN_A_SET", 5)
    quiz = room.quiz([FRESH, BOUND])
    for name, section in zip("EDCBAF", "abbaab", strict=True):
        last = room.student(name, name, section=section)
    students.set_withdrawn(room.school, room.teacher, last.student_id, True)

    def names(**recipients):
        return "".join(paper.name for paper in make_papers(room, quiz, **recipients))

    assert [names(section="b"), names(), names()] == ["CD", "AB", "E"]
    with pytest.raises(Refused, match="Nobody in the course is waiting"):
        names()
    assert names(student="B", again=True) == "B"
    with pytest.raises(Invalid, match="holds 2 papers"):
        names(again=True)
    with pytest.raises(NotFound, match="“Z”"):
        names(student="Z")


def test_a_second_click_while_the_first_is_drawing_makes_no_second_set(room, monkeypatch):
    quiz, choose = room.quiz(), items.choose_entries
    room.student()

    def interrupted(plan):
        monkeypatch.setattr(items, "choose_entries", choose)
        make_papers(room, quiz)
        return choose(plan)

    monkeypatch.setattr(items, "choose_entries", interrupted)
    with pytest.raises(Refused):
        make_papers(room, quiz)
    assert len(stored.sets(room.school, room.teacher, quiz.id)) == 1


def test_a_key_is_not_lost_with_its_quiz_or_once_it_has_marks(room):
    quiz = room.quiz()
    room.student()
    [paper] = make_papers(room, quiz)
    with pytest.raises(Refused, match="has papers"):
        setting.remove(room.school, room.teacher, quiz.id)
    making.discard(room.school, room.teacher, quiz.id, paper.set_id)
    [paper] = make_papers(room, quiz)
    mark_paper(room, quiz, paper, 1)
    with pytest.raises(Refused, match="are marked"):
        making.discard(room.school, room.teacher, quiz.id, paper.set_id)


def test_a_students_export_has_their_paper_but_not_what_is_on_it(room):
    quiz, student = room.quiz(), room.student()
    make_papers(room, quiz)
    theirs = records.export(room.school, room.teacher, student.student_id)
    whole = records.export(room.school, room.teacher, student.student_id, with_keys=True)
    assert len(theirs["records"]["papers"]) == 1 and "beta" not in json.dumps(theirs)
    assert whole["records"]["paper_items"][0]["item"]["parts"][1]["key"] == "4.8"


def test_erasing_a_student_erases_their_paper_and_the_name_on_it(room):
    quiz, gone = room.quiz(), room.student("1", "Aaron Printed")
    room.student("2", "Stays")
    first, second = make_papers(room, quiz)
    mark_paper(room, quiz, first, 1)
    students.change(
        room.school, room.teacher, gone.student_id, StudentDetails(external_id="1", name="New")
    )
    records.erase(room.school, room.teacher, gone.student_id)
    assert stored.one_set(room.school, room.teacher, quiz.id, first.set_id)[1] == [second]
    assert "Printed" not in str(every_row(room.school.database))


def test_merged_records_keep_both_papers(room):
    quiz, kept, twin = room.quiz([FRESH]), room.student(name="A"), room.student(name="B")
    first, second = make_papers(room, quiz)
    mark_paper(room, quiz, second, 0.5)
    merging.merge(room.school, room.teacher, kept.student_id, twin.student_id)
    mark_paper(room, quiz, first, 0.25)
    papers = stored.one_set(room.school, room.teacher, quiz.id, first.set_id)[1]
    assert [(paper.name, paper.score) for paper in papers] == [("A", 0.25), ("B", 0.5)]
    assert agenda.assignment(room.school, kept, quiz.id).score == (0.5, 1)


def test_a_backup_holds_the_papers(room, tmp_path):
    quiz = room.quiz([FRESH])
    room.student()
    papers = [mark_paper(room, quiz, *make_papers(room, quiz), 1)]
    back_up(room.school.database, tmp_path / "backup")
    with closing(Database(f"sqlite:///{tmp_path}/restored")) as database:
        restore(database, tmp_path / "backup")
        found = stored.one_set(School(database), room.teacher, quiz.id, papers[0].set_id)[1]
        assert stored.contents(School(database), found) == stored.contents(room.school, papers)
