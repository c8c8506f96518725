import html
import json
import re

import pytest
from click.testing import CliRunner

from grader.classroom.access import SERVER
from grader.classroom.lms import platforms
from grader.classroom.lms.addresses import origin_of
from grader.cli import main
from tests.support.databases import sqlite_only
from tests.support.lms import CLAIM, INSTRUCTOR, Click


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://LMS.example.edu:443/a?b", "https://lms.example.edu"),
        ("https://lms.example.edu:8443", "https://lms.example.edu:8443"),
        ("http://[::1]:81/", "http://[::1]:81"),
        ("http://lms.localhost/", "http://lms.localhost"),
        ("http://lms.example.edu/", None),
        ("http://127.0.0.1.example.edu/", None),
        ("https://lms.example.edu@other.example/", None),
        ("https://lms.example.edu\\.other.example/", None),
        ("https://lms.example.edu; script-src *", None),
        ("https://lms.example.edu:99999/", None),
        ("javascript:alert(1)", None),
    ],
)
def test_an_address_has_one_origin_or_none(url, origin):
    assert origin_of(url) == origin


def invitation(api, lms, host=None):
    url = api.post("/api/v1/platforms/invitations", json={"host": host or lms.url}).json["url"]
    return url, f"{url}?openid_configuration={lms.url}/openid&registration_token=ticket"


def test_a_link_registers_one_platform(app, api, lms, school):
    browser = app.test_client()
    bare, asked = invitation(api, lms)
    assert "not for a browser" in browser.get(bare).text
    page = browser.get(asked)
    assert "Ravine is registered" in page.text
    assert browser.get(asked).status_code == 410
    assert browser.get("/lti/register?" + asked.partition("?")[2]).status_code == 403
    [sent] = lms.registrations
    assert sent["redirect_uris"] == [f"{lms.tool_url}/lti/launch"]

    teacher = Click("teacher", roles=(INSTRUCTOR,))
    assert lms.launch(browser, teacher).status_code == 303
    assert platforms.listed(school, SERVER)[0].deployment_ids == ["deployment-1"]
    form = lms.altered(lms.begin(browser, teacher), {f"{CLAIM}deployment_id": "other"})
    assert browser.post("/lti/launch", data=form).status_code == 403


@sqlite_only
def test_a_platform_cannot_take_anothers_name_or_reach_loopback(app, api, lms):
    browser = app.test_client()
    assert "own machine" in browser.get(invitation(api, lms, "lms.example.edu")[1]).text
    _, asked = invitation(api, lms)
    lms.issuer = lms.tool_url
    assert "cannot speak for" in browser.get(asked).text
    assert lms.registrations == []
    lms.issuer = lms.url
    assert browser.get(asked).status_code == 200


def test_the_administrator_registers_by_hand(visit, room, lms, school):
    admin = visit(room.teacher)
    pasted = re.search(r"<code>(\{.*\})</code>", admin.get("/platforms").text)[1]
    assert json.loads(html.unescape(pasted))["oidc_initiation_url"] == f"{lms.tool_url}/lti/login"

    typed = lms.registration | {"deployment_ids": "1\r\n2", "hosts": "school.example.edu/courses"}
    page = admin.submit("/platforms", typed | {"token_url": "http://lms.example.edu/token"})
    assert (page.status_code, "must be an https" in page.text, lms.client_id in page.text) == (
        422,
        True,
        True,
    )
    admin.submit("/platforms", typed)
    [platform] = platforms.listed(school, SERVER)
    assert (platform.deployment_ids, platform.hosts) == (["1", "2"], ["https://school.example.edu"])
    assert "1\n2" in admin.get(f"/platforms/{platform.id}").text
    admin.submit(f"/platforms/{platform.id}", typed | {"hosts": ""})
    assert platforms.listed(school, SERVER)[0].origins == [lms.url]
    admin.submit(f"/platforms/{platform.id}/remove")
    assert platforms.listed(school, SERVER) == []


def test_the_command_adds_lists_and_removes(tmp_path, database_url):
    def run(arguments):
        environment = {"RAVINE_DATA_DIR": str(tmp_path), "RAVINE_DATABASE_URL": database_url}
        return CliRunner(env=environment).invoke(main, f"platform {arguments}")

    add = "add --issuer lms --client-id 7 " + " ".join(
        f"--{name}-url https://lms.example.edu/{name}" for name in ("auth", "token", "jwks")
    )
    assert (
        run(f"{add} --deployment-id a").exit_code == run(f"{add} --deployment-id b").exit_code == 0
    )
    assert run("list").stdout == "1\tlms\t7\ta b\n"
    plain = run(f"{add} --deployment-id a --jwks-url http://lms.example.edu/")
    assert (plain.exit_code, plain.stderr.count("\n"), "https://" in plain.stderr) == (1, 1, True)
    assert [run("remove 1").exit_code, run("remove 1").exit_code, run("rotate-key").exit_code] == [
        0,
        1,
        0,
    ]
