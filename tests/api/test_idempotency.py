from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select

from grader.classroom import tokens
from grader.storage.tables.quizzes import drafts
from grader.storage.tables.server import replies


def titles(script):
    return [course["title"] for course in script.get("/courses").json["items"]]


def test_simultaneous_repeats_get_one_reply_and_one_course(script):
    with ThreadPoolExecutor(4) as pool:
        sent = list(pool.map(lambda _: script.post("/courses", "k", title="Once"), range(8)))
    assert len({(reply.status_code, reply.text) for reply in sent}) == 1
    assert titles(script).count("Once") == 1


def test_a_repeat_gets_the_first_reply_though_things_have_moved_on(script):
    attempt = script.attempt()
    first = script.submit(attempt, "k", v_new="7")
    script.submit(attempt, v_new="1")
    assert script.submit(attempt, "k", v_new="7").json == first.json
    assert len(script.get(f"/attempts/{attempt}").json["items"][0]["submissions"]) == 2


def test_a_key_cannot_be_used_for_another_body(script):
    script.post("/courses", "k", title="One")
    assert script.post("/courses", "k", title="Two").status_code == 422
    assert "Two" not in titles(script)


def test_a_request_that_was_invalid_frees_its_key(script):
    assert script.post("/courses", "k", title="").status_code == 422
    assert script.post("/courses", "k", title="Mended").status_code == 201


def test_keys_belong_to_their_token(app, school, script):
    script.post("/courses", "k", title="Twice")
    secret = tokens.create_server_wide(school, tokens.NewToken(name="other"))
    headers = {"Authorization": f"Bearer {secret}", "Idempotency-Key": "k"}
    app.test_client().post("/api/v1/courses", json={"title": "Twice"}, headers=headers)
    assert titles(script).count("Twice") == 2


def test_a_stored_reply_does_not_expose_its_launch_link(script, database):
    path = f"/quizzes/{script.quiz()}/attempts"
    first, again = (script.post(path, "k", student="s1") for _ in range(2))
    assert (again.status_code, again.json) == (201, first.json)
    with database.read() as connection:
        assert first.json["launch_url"][-20:] not in connection.scalar(select(replies.c.reply))


def test_a_late_answer_is_kept_under_a_key_too(script, database):
    attempt = script.attempt()
    script.post(f"/attempts/{attempt}/finish")
    assert script.submit(attempt, "k", v_new="1").status_code == 409
    with database.read() as connection:
        assert connection.scalar(select(drafts.c.typed).where(drafts.c.late)) == "1"


def test_simultaneous_repeats_draw_one_set_of_papers(script):
    script.attempt()
    path = f"/quizzes/{script.quiz()}/paper-sets"
    with ThreadPoolExecutor(4) as pool:
        sent = list(pool.map(lambda _: script.post(path, "k", again=True), range(4)))
    assert {reply.status_code for reply in sent} == {201}
    assert len(script.get(path).json["items"]) == 1


def test_a_repeat_gets_the_first_reply_though_it_would_now_fail(script, api):
    quiz = script.quiz()
    course = script.post("/courses", title="Next").json["id"]
    first = script.post(f"/quizzes/{quiz}/copy", "k", course=course)
    assert api.delete(f"/api/v1/quizzes/{quiz}").status_code == 204
    again = script.post(f"/quizzes/{quiz}/copy", "k", course=course)
    assert (again.status_code, again.json) == (201, first.json)


def test_a_form_field_without_a_name_is_no_fault(api, room):
    body = b"--b\r\nContent-Disposition: form-data\r\n\r\nx\r\n--b--\r\n"
    headers = {"Idempotency-Key": "k", "Content-Type": "multipart/form-data; boundary=b"}
    reply = api.post(f"/api/v1/courses/{room.course_id}/roster", data=body, headers=headers)
    assert (reply.status_code, "“file”" in reply.json["detail"]) == (422, True)
