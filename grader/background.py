"""Work that no request asks for. Every worker runs it, so each job must be safe to run twice."""

import logging
import threading
import time
from collections.abc import Callable

from grader.classroom import finishing, links, replies, stocking, throttle
from grader.classroom.school import School
from grader.lti import grades, rosters

Job = Callable[[School], object]

SECONDS_BETWEEN: dict[Job, float] = {
    finishing.close_overdue: 2,
    stocking.fill_due: 1,
    grades.deliver: 1,
    rosters.sync_due: 2,
    links.forget_expired: 600,
    replies.forget_expired: 600,
    throttle.forget_expired: 600,
}

logger = logging.getLogger("ravine")


def start(school: School) -> None:
    for job, seconds in SECONDS_BETWEEN.items():
        threading.Thread(target=_repeat, args=(job, school, seconds), daemon=True).start()


def _repeat(job: Job, school: School, seconds: float) -> None:
    while True:
        time.sleep(seconds)
        try:
            job(school)
        except Exception:
            logger.exception("Background work failed, and will be tried again.")
