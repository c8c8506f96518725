import gzip
import re
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from grader.web import math_font


@pytest.fixture
def backend():
    return "sqlite"


def stylesheet_url(client):
    return re.search(r'href="([^"]+\.css)"', client.get("/sign-in").text)[1]


def test_the_stylesheet_is_compressed_and_kept_for_good(visit):
    client = visit()
    plain = client.get(stylesheet_url(client))
    packed = client.get(stylesheet_url(client), headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.data) == plain.data
    assert "immutable" in packed.headers["Cache-Control"]
    assert "Set-Cookie" not in packed.headers


def test_another_version_is_served_but_not_kept(visit):
    assert visit().get("/assets/older/js/site.js").headers["Cache-Control"] == "no-store"


def test_only_assets_are_served(visit):
    assert visit().get("/assets/any/../assets.py").status_code == 404


def test_the_font_is_small_and_can_still_set_maths(visit):
    woff2 = visit().get(f"/assets/{math_font.FILE_NAME}").data
    font = TTFont(BytesIO(woff2))
    assert len(woff2) < 120_000
    assert "MATH" in font
    assert set(map(ord, "𝑣𝜂𝛽ℎ√−′≈ˆ")) <= font.getBestCmap().keys()


def test_the_font_needs_no_folder_to_write_to(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(math_font, "user_cache_path", lambda name: tmp_path / "file" / name)
    assert math_font.woff2().startswith(b"wOF2")
