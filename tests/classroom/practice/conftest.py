from itertools import count

import pytest

from grader.classroom import items
from tests.support.practising import Pupil


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    monkeypatch.setattr(items, "new_seed", count(1).__next__)


@pytest.fixture
def pupil(room):
    return Pupil(room)
