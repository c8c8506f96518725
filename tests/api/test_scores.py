def feed(script, **query):
    return script.get(f"/courses/{script.course}/scores", **query).json


def test_the_feed_gives_each_change_and_then_nothing(script, clock):
    attempt = script.attempt()
    first = feed(script)
    assert [(row["student"], row["score"], row["max_score"]) for row in first["items"]] == [
        ("s1", 0, 1)
    ]
    quiet = feed(script, updated_since=first["as_of"])
    assert quiet["items"] == []
    clock.advance(seconds=1)
    script.submit(attempt, v_new="1")
    assert [row["score"] for row in feed(script, updated_since=quiet["as_of"])["items"]] == [0.5]


def test_a_change_stamped_before_the_last_read_is_not_missed(script, clock):
    attempt = script.attempt()
    clock.advance(minutes=5)
    as_of = feed(script)["as_of"]
    clock.advance(minutes=-2)  # a slow commit, or a server whose clock is behind
    script.submit(attempt, v_new="1")
    feed(script)  # another reader gets there first
    assert [row["score"] for row in feed(script, updated_since=as_of)["items"]] == [0.5]


def test_pages_share_one_as_of(script):
    for _ in range(3):
        script.attempt()
    first = feed(script, limit=2)
    second = script.client.get(first["next"]).json
    assert len({row["quiz"] for row in first["items"] + second["items"]}) == 3
    assert (second["as_of"], second["next"]) == (first["as_of"], None)


def test_an_offset_is_read_though_its_plus_was_not_escaped(script):
    script.attempt()
    path = f"/api/v1/courses/{script.course}/scores?updated_since=2027-03-01T09:30:00.5+01:00"
    assert len(script.client.get(path).json["items"]) == 1


def test_an_attempt_that_ran_out_is_scored_with_its_drafts(script, clock):
    attempt = script.attempt(time_limit_s=60)
    script.client.put(f"/api/v1/attempts/{attempt}/items/1/draft", json={"answers": {"v_new": "1"}})
    clock.advance(minutes=2)
    assert feed(script)["items"][0]["score"] == 0.5
