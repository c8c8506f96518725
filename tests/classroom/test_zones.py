from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from grader.classroom.errors import Invalid
from grader.classroom.zones import from_wall_clock, to_wall_clock

LONDON = ZoneInfo("Europe/London")


def test_a_typed_time_follows_the_clock_change():
    before, after = (from_wall_clock(f"2027-03-{day}T09:00", LONDON) for day in (27, 28))
    assert before == datetime(2027, 3, 27, 9, tzinfo=UTC)
    assert after == datetime(2027, 3, 28, 8, tzinfo=UTC)
    assert to_wall_clock(after, LONDON) == "Sun 28 Mar 2027, 09:00 BST"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("2027-03-28 01:30", "does not exist"), ("2027-10-31 01:30", "twice"), ("soon", "not a date")],
)
def test_an_unclear_time_is_refused(typed, cause):
    with pytest.raises(Invalid, match=cause):
        from_wall_clock(typed, LONDON)
