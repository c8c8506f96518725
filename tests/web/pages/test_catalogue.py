from html import unescape

import pytest

from problems import catalogue
from tests.support.databases import sqlite_only

pytestmark = sqlite_only

PINNED = "/catalogue/stability-bound?set.a=3,27"


def test_every_family_is_listed_and_has_a_sample(visit, room):
    client = visit(room.teacher)
    index = unescape(client.get("/catalogue").text)
    for family in catalogue.families().values():
        assert family.title in index
        for query in ("", "?steps=all"):
            page = client.get(f"/catalogue/{family.id}{query}").text
            assert "Worked solution" in page, family.id
            assert "<code>\\" not in page, f"{family.id} has a formula that is not typeset"


def test_a_teacher_pins_the_numbers(visit, room):
    page = visit(room.teacher).submit(PINNED, {"answer.eta_max": "1/27"}).text
    assert 'data-verdict="correct"' in page
    assert "<mn>0.333333</mn>" in page  # the shallow axis, among the mistakes


@pytest.mark.parametrize("signed_in", [False, True])
def test_nobody_else_does(visit, room, signed_in):
    client = visit(room.student() if signed_in else None)
    assert "Pin the numbers" not in client.get("/catalogue/stability-bound").text
    assert client.get(PINNED).status_code == 403
    assert client.submit(PINNED).status_code == 403


def test_an_impossible_pin_is_named_and_kept(visit, room):
    reply = visit(room.teacher).get("/catalogue/momentum-step?set.beta=1.5")
    assert reply.status_code == 422
    assert "beta must be" in reply.text
    assert 'value="1.5"' in reply.text


def test_a_weak_pin_says_what_it_hides(visit, room):
    pins = {"convention": "unscaled", "theta": 2, "v": 4, "g": 2, "beta": 0.5, "eta": 0.25}
    query = {f"set.{name}": value for name, value in pins.items()}
    page = visit(room.teacher).get("/catalogue/momentum-step", query_string=query).text
    assert "<li>stepped with the old velocity</li>" in page


def test_an_unknown_family_is_not_found(visit):
    assert visit().get("/catalogue/nothing").status_code == 404
