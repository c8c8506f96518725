import csv
import io

import pytest

from grader.classroom import codes
from grader.classroom.errors import Unauthenticated
from tests.support.rosters import SAMPLES, xlsx


@pytest.fixture
def course(room):
    return f"/api/v1/courses/{room.course_id}"


def send(api, course, content, **query):
    file = (io.BytesIO(content), "roster.csv")
    return api.post(f"{course}/roster", data={"file": file}, query_string=query)


def ids(api, course):
    return [student["external_id"] for student in api.get(f"{course}/students").json["items"]]


def test_a_roster_is_tried_and_then_saved(api, course):
    canvas = (SAMPLES / "canvas.csv").read_bytes()
    outcome = {"added": 5, "updated": 0, "unchanged": 0, "unlisted": 0, "skipped_rows": [2, 3, 9]}
    assert send(api, course, canvas, dry_run="true").json == outcome
    assert ids(api, course) == []
    assert send(api, course, canvas).json == outcome
    assert ids(api, course)[0] == "0004217"


def test_a_bad_roster_is_422_and_changes_nothing(api, course):
    reply = send(api, course, xlsx(A=[["ID", "Name", "Email"], [1, "Ann Lee"], [2, "Bo", "bo"]]))
    assert (reply.status_code, reply.json["detail"][:5]) == (422, "Row 3")
    assert ids(api, course) == []


def test_a_roster_of_over_a_megabyte_comes_back_whole_page_by_page(api, course):
    lines = (f"{n:07},Made Up,{'x' * 1000}\n" for n in range(1200))
    assert send(api, course, ("ID,Name,Notes\n" + "".join(lines)).encode()).json["added"] == 1200
    seen, url = [], f"{course}/students"
    while url:
        page = api.get(url).json
        seen, url = seen + page["items"], page["next"]
    assert [student["external_id"] for student in seen] == [f"{n:07}" for n in range(1200)]


def test_a_students_life(api, course, school):
    added = api.post(f"{course}/students", json={"external_id": "a/1", "name": "=Ann"})
    assert added.status_code == 201
    assert (
        api.post(f"{course}/students", json={"external_id": "a/1", "name": "B"}).status_code == 409
    )
    ann = f"{course}/students/a/1"
    details = {"external_id": "a/1", "name": "=Ann Lee", "section": "B"}
    assert api.put(ann, json=details).json["section"] == "B"

    [old] = api.get(f"{course}/codes").json["items"]
    new = api.post(f"{ann}/code").json
    assert codes.sign_in(school, new["code"], "") == added.json["id"]
    with pytest.raises(Unauthenticated):
        codes.sign_in(school, old["code"], "")
    merge = api.get(f"{course}/codes?format=csv").data.decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(merge))
    assert (row["Name"], row["Link"]) == ("'=Ann Lee", new["link"])

    assert api.put(f"{ann}/withdrawal", json={"withdrawn": True}).json["withdrawn"]
    assert api.get(f"{course}/codes").json["items"] == []
    assert api.get(f"{ann}/data").json["records"]["students"][0]["name"] == "=Ann Lee"
    assert api.delete(ann).status_code == 204
    assert api.get(ann).status_code == 404


def test_a_courses_life(api, course, room):
    quiz = room.quiz()
    assert api.put(course, json={"title": "A", "timezone": "Mars"}).status_code == 422
    assert api.put(course, json={"title": "A", "timezone": "Asia/Tokyo"}).json["title"] == "A"
    made = api.post(f"{course}/class-code").json
    assert api.get(f"{course}/class-code").json == made
    api.delete(f"{course}/class-code")
    assert api.get(f"{course}/class-code").json["code"] is None
    copy = api.post(f"{course}/copies", json={"title": "B"}).json
    assert (copy["timezone"], list(copy["quizzes"])) == ("Asia/Tokyo", [str(quiz.id)])
    assert api.delete(f"{course}?title=B").status_code == 422
    assert api.delete(f"{course}?title=A").status_code == 204
    assert [each["title"] for each in api.get("/api/v1/courses").json["items"]] == ["B"]


def test_staff_and_a_read_only_token(api, course):
    assert "/invitation/" in api.post(f"{course}/invitations", json={}).json["link"]
    [pending] = api.get(f"{course}/invitations").json["items"]
    assert api.delete(f"{course}/invitations/{pending['id']}").status_code == 204
    [owner] = api.get(f"{course}/staff").json["items"]
    assert api.delete(f"{course}/staff/{owner['teacher_id']}").status_code == 409

    issued = api.post(f"{course}/tokens", json={"name": "report", "read_only": True}).json
    reader = {"Authorization": f"Bearer {issued['token']}"}
    assert api.get(f"{course}/students", headers=reader).status_code == 200
    for path in ("codes", "class-code", "tokens"):
        assert api.get(f"{course}/{path}", headers=reader).status_code == 403
    api.delete(f"{course}/tokens/{issued['id']}")
    assert api.get(f"{course}/students", headers=reader).status_code == 401
