import os
import shutil
import subprocess
import sys

import pytest

from tests.support.databases import sqlite_only
from tests.support.manual import example

pytestmark = sqlite_only


@pytest.fixture
def run(site_url, api):
    token = api.environ_base["HTTP_AUTHORIZATION"].removeprefix("Bearer ")
    environment = os.environ | {"RAVINE_URL": site_url, "RAVINE_TOKEN": token}
    return lambda *command: subprocess.check_output(command, env=environment, text=True)


@pytest.mark.skipif(not shutil.which("curl"), reason="Install curl to run this test.")
def test_the_curl_integration(run):
    printed = run("bash", "-e", "-o", "pipefail", "-c", example("api.md", "bash"))
    assert '"mistake":"shallow-axis"' in printed
    assert printed.splitlines()[-1].startswith("0042,Made-up Student")
    assert ",0.5,1" in printed.splitlines()[-1]


def test_the_python_integration(run):
    link, mistake, score = run(sys.executable, "-c", example("api.md", "python")).splitlines()
    assert "/launch/" in link
    assert mistake.startswith("shallow-axis ")
    assert score == "0042 0.5 of 1.0"
