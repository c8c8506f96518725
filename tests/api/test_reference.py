from tests.support.databases import sqlite_only

pytestmark = sqlite_only


def test_the_document_covers_every_route_and_needs_no_token(app, visit):
    document = visit().get("/api/v1/openapi.json").json
    documented = [
        call["operationId"] for path in document["paths"].values() for call in path.values()
    ]
    served = {
        rule.endpoint.partition(".")[2]
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/v1") and not rule.endpoint.startswith("api_reference")
    }
    assert sorted(documented) == sorted(served)


def test_the_page_describes_calls_and_their_shapes(visit):
    page = visit().get("/api/v1/docs").text
    assert "/api/v1/attempts/{attempt_id}/finish" in page
    assert 'id="Answers"' in page
