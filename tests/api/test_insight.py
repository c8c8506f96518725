def test_a_script_reads_the_report_and_the_students_behind_it(script):
    quiz = script.quiz()
    attempt = script.post(f"/quizzes/{quiz}/attempts", student="s1").json["id"]
    script.submit(attempt, v_new="77")
    script.submit(attempt, theta_new="4.2")
    found = script.get(f"/quizzes/{quiz}/insight").json
    [figure] = found["misconceptions"]
    assert (figure["mistake"], figure["students"], figure["out_of"]) == ("old-velocity", 1, 1)
    assert (found["spread"]["mean"], found["items"][0]["difficulty"]) == (0, 0)
    path = f"/quizzes/{quiz}/wrong-answers"
    [behind] = script.get(path, family=figure["family"], mistake=figure["mistake"]).json["items"]
    assert (behind["student"], behind["attempt"], behind["typed"]) == ("s1", attempt, "4.2")
    assert [answer["typed"] for answer in script.get(path).json["items"]] == ["77"]
