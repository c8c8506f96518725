import pytest


@pytest.fixture
def backend():
    """What a browser sees does not depend on the database."""
    return "sqlite"
