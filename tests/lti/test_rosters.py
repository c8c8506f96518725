from itertools import cycle

import pytest
from flask import request
from sqlalchemy import update

from grader.classroom import students
from grader.classroom.access import SERVER
from grader.lti import rosters
from grader.storage.tables import people
from tests.support.lms import INSTRUCTOR, LEARNER


@pytest.fixture
def quiz(campus):
    return campus.tied_quiz()


@pytest.fixture
def on_roster(school, quiz):
    def add(external_id, name, **details):
        details = students.StudentDetails(external_id=external_id, name=name, **details)
        return students.add(school, SERVER, quiz.course_id, details)

    return add


def member(subject, name, number=None, **more):
    return {
        "user_id": subject,
        "name": name,
        "roles": [LEARNER],
        "lis_person_sourcedid": number,
        **more,
    }


def listing(campus, quiz):
    return {each.external_id: each.withdrawn for each in campus.students(quiz.course_id)}


def test_a_student_number_links_and_nothing_else_does(campus, quiz, on_roster):
    ana, ben = on_roster("007", "Ana Silva"), on_roster("17", "Ben Okoro", email="ben@example.edu")

    def arrives(subject, **details):
        return campus.student_in(campus.launch(subject, quiz, **details)[0]).student_id

    assert arrives("a", number="007") == arrives("a") == ana.id
    assert arrives("impostor", number="007") != ana.id
    assert arrives("17", name="Ben Okoro", email="ben@example.edu") != ben.id


def test_a_number_that_someone_gave_themselves_links_nobody(campus, quiz, school, api, on_roster):
    squatter = on_roster("007", "Anyone")
    with school.database.write() as connection:
        connection.execute(update(people.students).values(self_joined=True))
    assert campus.student_in(campus.launch("a", quiz, number="007")[0]).student_id != squatter.id
    assert len(api.get(f"/api/v1/courses/{quiz.course_id}/lms/matches").json["items"]) == 1


def test_confirming_a_match_keeps_the_work_and_the_way_back(
    campus, lms, quiz, room, api, on_roster
):
    ana = on_roster("007", "Silva, Ana")
    browser, _ = campus.launch("a", quiz, name="Ana Silva")
    room.submit(room.start(quiz, campus.student_in(browser)), v_new="1")
    [match] = api.get(f"/api/v1/courses/{quiz.course_id}/lms/matches").json["items"]
    decision = {"match": f"{match['member']}-{ana.id}", "verdict": "same"}
    campus.teach()[0].submit(f"/courses/{quiz.course_id}/lms/matches", decision)
    campus.deliver()
    assert listing(campus, quiz) == {"007": False}
    assert campus.student_in(campus.launch("a", quiz)[0]).student_id == ana.id
    assert lms.score("a", quiz.id)["scoreGiven"] == 0.5
    [score] = api.get(f"/api/v1/courses/{quiz.course_id}/scores").json["items"]
    assert (score["student"], score["score"]) == ("007", 0.5)


def test_a_sync_pages_retries_and_lists_nobody_twice(campus, lms, quiz, school, api, on_roster):
    on_roster("007", "Ana Silva")
    on_roster("008", "Ben Okoro")
    on_roster("009", "Cy Park")
    lms.members = [
        member("a", "Ana S.", "007"),
        member("b", "Ben Okoro"),
        member("c", "Cy Park"),
        member("d", "Dee Rao", "010"),
        member("e", "Gone", status="Inactive"),
        member("teacher", "Teacher", roles=[INSTRUCTOR]),
        member("test", "Test Student", roles=[LEARNER, rosters.TEST_USER]),
    ]
    replies = cycle([("", 503), None, None])
    lms.interfere = lambda: next(replies)
    rosters.sync_due(school)
    assert set(listing(campus, quiz)) == {"007", "008", "009", "010"}

    path = f"/api/v1/courses/{quiz.course_id}/lms/matches"
    ben, cy = api.get(path).json["items"]
    assert api.put(f"{path}/{ben['member']}", json={"student": "007"}).status_code == 409
    api.put(f"{path}/{ben['member']}", json={"student": "008"})
    api.put(f"{path}/{cy['member']}", json={"student": None})
    assert api.get(path).json["items"] == []
    assert set(listing(campus, quiz)) == {"007", "008", "009", "010", "lms-c"}


def test_only_a_teachers_sync_withdraws_and_a_return_undoes_it(
    campus, lms, quiz, school, api, on_roster
):
    on_roster("007", "Not From The LMS")
    campus.launch("a", quiz)
    rosters.sync_due(school)
    assert listing(campus, quiz) == {"007": False, "lms-a": False}
    assert api.post(f"/api/v1/courses/{quiz.course_id}/lms/sync").json["is_syncing"]
    rosters.sync_due(school)
    assert listing(campus, quiz) == {"007": False, "lms-a": True}
    assert not api.get(f"/api/v1/courses/{quiz.course_id}/lms").json["is_syncing"]

    student = campus.student_in(campus.launch("a", quiz)[0])
    students.set_withdrawn(school, SERVER, student.student_id, True)
    assert "withdrawn" in campus.launch("a", quiz)[1].text


def test_a_teacher_merges_two_records_but_never_two_people(campus, quiz, on_roster):
    on_roster("007", "A. Silva")
    campus.launch("a", quiz)
    campus.launch("b")
    teacher, path = campus.teach()[0], f"/courses/{quiz.course_id}/lms/merge"
    assert teacher.submit(path, {"kept": "007", "duplicate": "lms-a"}).status_code == 303
    assert "different people" in teacher.submit(path, {"kept": "007", "duplicate": "lms-b"}).text
    campus.launch("a", quiz)
    assert set(listing(campus, quiz)) == {"007", "lms-b"}


def test_half_a_list_changes_nothing(campus, lms, quiz):
    campus.launch("z", quiz)
    teacher, _ = campus.teach()
    page = {"members": [member("a", "Ana")]}
    for following, fault in [("/members", "never ends"), (lms.tool_url, "not among")]:
        reply = (page, 200, {"Link": f'<{following}>; rel="next"'})
        lms.interfere = lambda reply=reply: reply if request.path == "/members" else None
        assert fault in teacher.submit(f"/courses/{quiz.course_id}/lms/sync").text
        assert listing(campus, quiz) == {"lms-z": False}
