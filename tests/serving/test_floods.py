from itertools import count

from tests.support.databases import sqlite_only


@sqlite_only
def test_a_flood_of_strangers_is_refused_while_the_class_beside_it_is_served(room, visit, clock):
    stranger, student = visit(), visit(room.student())
    statuses = [stranger.get("/api/v1/openapi.json").status_code for _ in range(401)]
    assert (set(statuses[:400]), statuses[400]) == ({200}, 429)
    assert stranger.get("/lab").status_code == 429
    assert student.get("/lab").status_code == 200
    assert stranger.get("/sign-in").status_code == 200
    clock.advance(seconds=4)
    assert stranger.get("/lab").status_code == 200


@sqlite_only
def test_strangers_get_a_tenth_of_the_time_only_while_a_class_works(
    room, visit, clock, monkeypatch
):
    monkeypatch.setattr("time.thread_time", count(step=0.3).__next__)  # the cost of each request
    student = room.student()
    item_page = f"/attempts/{room.start(room.quiz(), student).id}/items/1"

    def served():
        from_anywhere = ({"REMOTE_ADDR": f"192.0.2.{number}"} for number in range(10))
        return sum(visit().get("/", environ_base=each).status_code == 200 for each in from_anywhere)

    assert served() == 10
    clock.advance(seconds=4)
    assert visit(student).get(item_page).status_code == 200
    assert served() == 4
    clock.advance(seconds=11)
    assert served() == 10
