import io

from tests.support.questions import CHOICE, PINS, STEP
from tests.support.service import Room


def address(room):
    return f"/api/v1/courses/{room.course_id}/questions"


def test_a_questions_life(api, room):
    made = api.post(address(room), json=STEP)
    assert made.status_code == 201
    one = f"{address(room)}/{made.json['id']}"
    assert api.get(address(room)).json["items"] == [made.json] == [api.get(one).json]

    changed = api.put(one, json=made.json["question"] | {"title": "Renamed"})
    assert changed.json["question"]["title"] == "Renamed"
    assert api.put(f"{one}/practice", json={"in_practice": True}).json["in_practice"]

    plan = {"title": "Week 1", "items": [{"family": made.json["family"], "set": PINS}]}
    quiz = api.post(f"/api/v1/courses/{room.course_id}/quizzes", json=plan).json
    assert api.delete(one).status_code == 409
    api.delete(f"/api/v1/quizzes/{quiz['id']}")
    assert api.delete(one).status_code == 204
    assert api.get(one).status_code == 404


def test_a_preview_explains_and_saves_nothing(api, room):
    def preview(**changes):
        return api.post(f"{address(room)}/preview", json=STEP | changes)

    sound, unfair = preview().json, preview(conditions=["a > 9"]).json
    assert [part["id"] for part in sound["item"]["parts"]] == ["g", "w_new"]
    assert (unfair["item"], unfair["fair_draws"]) == (None, 0)
    assert unfair["rejections"][0]["reason"] in unfair["refusal"]
    assert preview(conditions=["a > 9^9^9"]).json["detail"].startswith("conditions.0: ")
    assert api.post(address(room), json=STEP | {"conditions": ["a > 9"]}).status_code == 422
    assert api.get(address(room)).json["items"] == []


def test_a_file_carries_questions_to_another_course(api, room):
    made = [api.post(address(room), json=each).json for each in (STEP, CHOICE)]
    other = Room(room.school)
    for query in ({"question": made[0]["id"]}, {}):
        file = io.BytesIO(api.get(f"{address(room)}/export", query_string=query).data)
        reply = api.post(f"{address(other)}/import", data={"file": (file, "questions.json")})
        assert len(reply.json["questions"]) == (1 if query else 2)
    copies = api.get(address(other)).json["items"]
    assert [each["question"] for each in copies] == [each["question"] for each in made]
