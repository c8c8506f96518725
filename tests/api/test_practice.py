from tests.support.practising import OLD_VELOCITY, STEP, Pupil, goal
from tests.support.quizzing import sit


def test_mastery_homework_reaches_its_list_the_feed_and_the_files(api, room):
    pupil, course = Pupil(room, room.student("ana")), f"/api/v1/courses/{room.course_id}"
    room.student("ben")
    quiz = room.quiz([STEP | {"points": 3}, {"family": "gd-regime"}], mastery_streak=1)
    pupil.resume(**goal(quiz))
    as_of = api.get(f"{course}/scores").json["as_of"]
    pupil.get_right(1, **goal(quiz))

    ana, ben = api.get(f"/api/v1/quizzes/{quiz.id}/mastery").json["items"]
    assert (ana["status"], ana["score"], ana["items"][0]["streak"]) == ("working", 3, 1)
    assert (ben["status"], ben["score"]) == ("not-started", None)
    [fed] = api.get(f"{course}/scores", query_string={"updated_since": as_of}).json["items"]
    assert (fed["student"], fed["score"], fed["max_score"]) == ("ana", 3, 4)
    assert api.get(f"{course}/scores?format=csv").text.splitlines()[1].endswith(("3,4", "3.0,4.0"))


def test_starting_an_attempt_says_how_mastery_homework_is_done(api, room):
    room.student("ana")
    quiz = room.quiz([STEP], mastery_streak=2)
    reply = api.post(f"/api/v1/quizzes/{quiz.id}/attempts", json={"student": "ana"})
    assert reply.status_code == 409
    assert "personal link" in reply.json["detail"]


def test_a_follow_up_from_setting_to_withdrawing(api, room):
    pupil, course = Pupil(room, room.student("ana")), f"/api/v1/courses/{room.course_id}"
    quiz = room.quiz()
    sit(room, quiz, pupil.actor, v_new="1", theta_new="4.2")
    made = api.post(f"/api/v1/quizzes/{quiz.id}/follow-ups", json=OLD_VELOCITY).json
    pupil.get_right(2, **OLD_VELOCITY)

    address = f"/api/v1/follow-ups/{made['id']}"
    assert [each["has_overcome"] for each in api.get(address).json["students"]] == [True]
    assert api.get(f"{course}/practice").json["items"] == [{"student": "ana", "practised": 2}]
    [mistake] = api.get(f"{course}/practice/ana").json["mistakes"]
    assert (mistake["mistake"], mistake["has_overcome"]) == ("old-velocity", True)
    api.delete(address)
    assert api.get(f"{course}/follow-ups").json["items"] == []


def test_an_item_is_counted_as_mastered_with_a_reason_and_logged(api, room):
    room.student("ana")
    quiz = room.quiz([STEP | {"id": "step"}], mastery_streak=3)
    address = f"/api/v1/quizzes/{quiz.id}"
    assert api.put(f"{address}/items/step/credits/ana", json={"reason": " "}).status_code == 422
    credited = api.put(f"{address}/items/step/credits/ana", json={"reason": "On paper."}).json
    assert (credited["status"], credited["items"][0]["credit"]) == ("finished", "On paper.")
    api.delete(f"{address}/items/step/credits/ana")
    assert api.get(f"{address}/mastery").json["items"][0]["score"] == 0
    logged = {event["summary"] for event in api.get(f"{address}/log").json["items"]}
    assert {"Counted item 1 as mastered. On paper.", "Lifted the credit for item 1."} <= logged
