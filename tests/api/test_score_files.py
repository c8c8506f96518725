import csv
import io

import pytest
from python_calamine import CalamineWorkbook


def download(script, **query):
    return script.get(f"/courses/{script.course}/scores", **{"format": "csv", **query})


def rows_of(reply):
    return list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))


def test_the_csv_mirrors_the_json_and_adds_those_who_never_started(script):
    script.post(f"/courses/{script.course}/students", external_id="007", name="Zoë Žižek")
    script.submit(script.attempt(), v_new="1")
    [score] = download(script, format="json").json["items"]
    reply = download(script)
    assert reply.mimetype == "text/csv"
    assert "filename=scripted-scores.csv" in reply.headers["Content-Disposition"]
    assert reply.data.decode().splitlines() == [
        "\ufeffstudent,name,email,section,quiz,quiz_title,score,max_score",
        f"s1,Student One,,,{score['quiz']},Quiz,0.5,1.0",
        f"007,Zoë Žižek,,,{score['quiz']},Quiz,,1.0",
    ]


def test_a_workbook_keeps_ids_and_formulas_as_text(script):
    script.post(f"/courses/{script.course}/students", external_id="007", name="=1+1")
    script.submit(script.attempt(), v_new="1")
    reply = download(script, format="xlsx")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(reply.data))
    _, unstarted, started = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert (unstarted[:2], unstarted[-2:], started[-2:]) == (["007", "=1+1"], ["", 1], [0.5, 1])
    assert rows_of(download(script))[0]["name"] == "'=1+1"


def test_a_file_of_changes_misses_none_and_says_where_to_go_on(script, clock):
    script.post(f"/courses/{script.course}/students", external_id="idle", name="Idle")
    attempt = script.attempt()
    clock.advance(minutes=5)
    as_of = download(script, format="json").json["as_of"]
    clock.advance(minutes=-2)  # a slow commit
    script.submit(attempt, v_new="1")
    changes = download(script, updated_since=as_of)
    assert [(row["student"], row["score"]) for row in rows_of(changes)] == [("s1", "0.5")]
    assert rows_of(download(script, updated_since=changes.headers["As-Of"])) == []


def test_quiz_and_section_narrow_the_json_and_the_file_alike(script):
    script.post(f"/courses/{script.course}/students", external_id="s2", name="Two", section="B")
    first, second = script.quiz(), script.quiz()
    for quiz in (first, second):
        for student in ("s1", "s2"):
            script.post(f"/quizzes/{quiz}/attempts", student=student)
    listed = download(script, format="json", quiz=second, section="B").json["items"]
    filed = rows_of(download(script, quiz=second, section="B"))
    assert [(row["student"], int(row["quiz"])) for row in listed + filed] == [("s2", second)] * 2


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ({"format": "pdf"}, 422, "format"),
        ({"format": "json", "layout": "canvas"}, 422, "format=csv"),
        ({"format": "xlsx", "layout": "canvas"}, 422, "only as CSV"),
        ({"layout": "parts", "updated_since": "2027-01-01T00:00:00Z"}, 422, "updated_since"),
        ({"quiz": 999}, 404, "quiz"),
        ({"layout": "blackboard"}, 409, "Username"),
    ],
)
def test_a_file_that_cannot_be_made_is_refused_with_its_cause(script, query, status, cause):
    reply = download(script, **query)
    assert reply.status_code == status
    assert cause in reply.json["detail"]


def test_a_script_can_ask_whom_an_lms_would_miss(script):
    unmatched = script.get(f"/courses/{script.course}/scores/unmatched").json["items"]
    assert [(each["layout"], each["student"], each["lacks"]) for each in unmatched] == [
        ("blackboard", "s1", "Username")
    ]
