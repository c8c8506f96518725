import json
from pathlib import Path

import pytest

from grader.marking import check

LINES = (Path(__file__).parents[1] / "data/answers.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("row", list(map(json.loads, LINES)), ids=lambda row: row["typed"][:40])
def test_verdict(row):
    marked = check(row["kind"], row["key"], row["typed"], row.get("variables"))
    assert marked.verdict == row["verdict"], marked.message
