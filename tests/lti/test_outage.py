"""The real server, killed midway, against a platform that fails a third of its calls."""

import random

import httpx2
from flask import request

from tests.support.lms import INSTRUCTOR, Click, Lms
from tests.support.servers import Server, wait_until
from tests.support.service import MOMENTUM

STUDENTS = 300


def flaky(lms):
    dice = random.Random(5)

    def interfere():
        if dice.random() >= 1 / 3:
            return None
        status = dice.choice([401, 429, 500, 502, 503])
        if status == 502 and request.path.endswith("/scores"):  # taken, but the reply is lost
            lms.server.app.view_functions["score"](**request.view_args)
        return "", status

    return interfere


def test_every_final_score_arrives(tmp_path):
    server = Server(tmp_path, workers=2)
    with (
        server,
        Lms(server.url) as lms,
        server.client() as api,
        httpx2.Client(timeout=60) as browser,
    ):
        options = lms.registration | {"deployment_id": "deployment-1"}
        del options["deployment_ids"]
        added = server.run(
            "platform", "add", *(f"--{n.replace('_', '-')}={v}" for n, v in options.items())
        )
        assert added.returncode == 0, added.stderr
        course = api.post("/courses", json={"title": "Outage"}).json()["id"]
        plan = {"title": "Quiz", "items": [MOMENTUM]}
        quiz = api.post(f"/courses/{course}/quizzes", json=plan).json()["id"]
        assert lms.launch(browser, Click("teacher", quiz, roles=(INSTRUCTOR,))).status_code == 303
        lms.interfere = flaky(lms)

        def sit(number):
            """The score that this student ends with."""
            browser.cookies.clear()
            attempt = lms.launch(browser, Click(f"s{number}", quiz)).headers["Location"]
            for answers in [{"v_new": "1"}, {"theta_new": "4.8"}][: number % 3]:
                api.post(
                    f"{attempt}/items/1/submissions", json={"answers": answers}
                ).raise_for_status()
            api.post(f"{attempt}/finish").raise_for_status()
            return number % 3 / 2

        def arrived():
            latest = {subject: sent[-1] for (_, subject), sent in list(lms.scores.items()) if sent}
            return {
                s: v["scoreGiven"]
                for s, v in latest.items()
                if v["activityProgress"] == "Completed"
            }

        expected = {f"s{number}": sit(number) for number in range(STUDENTS // 2)}
        wait_until(arrived)
        expected[f"s{STUDENTS // 2}"] = sit(STUDENTS // 2)
        server.kill()
        assert len(arrived()) < len(expected)
        server.start()
        expected |= {f"s{number}": sit(number) for number in range(len(expected), STUDENTS)}

        wait_until(lambda: len(arrived()) == STUDENTS, seconds=120)
        assert arrived() == expected
        for sent in lms.scores.values():
            given = [score["scoreGiven"] for score in sent]
            assert given == sorted(given)
