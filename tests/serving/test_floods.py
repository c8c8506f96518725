from tests.support.databases import sqlite_only


@sqlite_only
def test_a_flood_of_strangers_is_refused_while_the_class_beside_it_is_served(room, visit, clock):
    stranger, student = visit(), visit(room.student())
    statuses = [stranger.get("/api/v1/openapi.json").status_code for _ in range(201)]
    assert (set(statuses[:200]), statuses[200]) == ({200}, 429)
    assert stranger.get("/lab").status_code == 429
    assert student.get("/lab").status_code == 200
    assert stranger.get("/sign-in").status_code == 200
    clock.advance(seconds=4)
    assert stranger.get("/lab").status_code == 200
