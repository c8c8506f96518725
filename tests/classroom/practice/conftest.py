import pytest

from tests.support.practising import Pupil


@pytest.fixture
def pupil(room):
    return Pupil(room)
