"""Ravine installs and serves outside its checkout."""

import re
import subprocess
import sys
from pathlib import Path

import httpx2
import pytest

from tests.support.manual import ROOT
from tests.support.servers import Server

UV = Path(sys.executable).with_name("uv")


def wheel(folder):
    subprocess.run([UV, "build", "--quiet", "--wheel", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("Run this test from a git clone.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_serves_from_a_folder_that_has_its_own_config(source, tmp_path):
    environment = tmp_path / "environment"
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, environment], check=True)
    pinned = ["--constraint", ROOT / "requirements.lock"]
    install = [UV, "pip", "install", "--quiet", "--python", environment, *pinned, source(tmp_path)]
    subprocess.run(install, check=True, cwd=tmp_path)
    for name in ("config", "migrations", "problems"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('Not part of Ravine.')")

    with Server(tmp_path, program=[environment / "bin" / "ravine"]) as server:
        home = httpx2.get(server.url).text
        assert "<math" in home
        [stylesheet] = re.findall(r'href="(\S+\.css)"', home)
        [font] = re.findall(r'url\("?(\S+\.woff2)', httpx2.get(server.url + stylesheet).text)
        for path in (font, "/lab", "/lessons/adam", "/api/v1/docs"):
            assert httpx2.get(httpx2.URL(server.url + stylesheet).join(path), timeout=60).is_success
        assert server.client().post("/courses", json={"title": "Installed"}).status_code == 201
