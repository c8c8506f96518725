import pytest

from tests.support.databases import sqlite_only

pytestmark = sqlite_only


def preview(client, shape, *boxes):
    return client.post("/reading", data={"shape": shape, "box": list(boxes)})


def test_it_shows_the_value_of_what_was_typed(visit):
    assert "<mn>0.25</mn>" in preview(visit(), '{"kind": "number"}', "1/4").json["html"]


def test_it_says_why_text_cannot_be_read_and_keeps_it_text(visit):
    html = preview(visit(), '{"kind": "number"}', "<script>").json["html"]
    assert html.startswith('<span class="unreadable">')
    assert "<script" not in html


def test_a_pasted_vector_is_split(visit):
    reply = preview(visit(), '{"kind": "vector", "size": 2}', "array([ 2. , -0.45])", "")
    assert list(map(float, reply.json["entries"])) == [2, -0.45]


def test_a_formula_is_read_in_its_variables(visit):
    shape = '{"kind": "expression", "variables": [{"name": "eta", "low": 0.1, "high": 1}]}'
    assert "<mi>η</mi>" in preview(visit(), shape, "2 eta").json["html"]


@pytest.mark.parametrize(
    "shape",
    [
        "",
        '{"kind": "written"}',
        '{"kind": "vector", "size": 1000000}',
        '{"kind": "expression", "variables": [{"name": "", "low": 1e999, "high": 1}]}',
    ],
)
def test_a_shape_that_no_part_has_is_refused(visit, shape):
    assert preview(visit(), shape, "1").status_code == 400


class TestWithoutPublicPages:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"public_pages": False})

    def test_it_needs_a_sign_in(self, visit, room):
        assert preview(visit(), '{"kind": "number"}', "1").status_code == 401
        assert preview(visit(room.student()), '{"kind": "number"}', "1").status_code == 200
