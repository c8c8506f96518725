"""Taking scores from the outbox, one worker at a time for each platform.

A delivery holds no score to send. The worker with the platform's lease reads the present one, and
stamps it later than the one before, so an older score never follows a newer one.
"""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import Connection, Row, Update, and_, bindparam, exists, select, update

from grader.classroom import quizzes
from grader.classroom.lms import platforms, reports
from grader.classroom.lms.platforms import Platform
from grader.classroom.lms.reports import Hold, Report
from grader.classroom.quizzes import Quiz
from grader.classroom.school import School
from grader.storage.tables.lms import contexts, deliveries, leases, line_items, members

LEASE = timedelta(seconds=15)  # longer than a call may take
SPACING = timedelta(seconds=1)  # Moodle compares timestamps in whole seconds
LONGEST_WAIT_S = 600
LONGEST_REST_S = 30
FAILURES_BEFORE_REST = 4

Outcome = Literal["delivered", "pending", "refused"]


@dataclass(frozen=True)
class Parcel:
    line_item_id: int
    student_id: int
    quiz: Quiz
    link_id: str
    url: str | None
    container_url: str | None
    subject: str
    report: Report
    stamp: datetime
    failures: int


# A delivery is still "sending" after its worker was killed, and falls to the next one.
_DUE = (
    select(deliveries, line_items, contexts.c.course_id)
    .select_from(deliveries.join(line_items).join(contexts))
    .where(
        deliveries.c.state.in_(("pending", "sending")),
        deliveries.c.due_at <= bindparam("now"),
        deliveries.c.sent_at.is_(None) | (deliveries.c.sent_at <= bindparam("spaced")),
    )
)
_WITH_WORK = select(leases.c.platform_id).where(
    leases.c.free_at <= bindparam("now"),
    exists(_DUE.where(contexts.c.platform_id == leases.c.platform_id)),
)
_NEXT = (
    _DUE.where(contexts.c.platform_id == bindparam("platform"))
    .order_by(deliveries.c.due_at)
    .limit(1)
    .with_for_update(of=deliveries, key_share=True)
)


def platforms_with_work(school: School) -> list[Platform]:
    with school.database.read() as connection:
        platform_ids = connection.scalars(_WITH_WORK, _moment(school.now())).all()
        return [platforms.load(connection, platform_id) for platform_id in platform_ids]


class Turn:
    """One worker's spell as the only sender to a platform."""

    def __init__(self, school: School, platform: Platform) -> None:
        self.school = school
        self.platform = platform
        self._holder = secrets.token_hex(8)
        self._lease = update(leases).filter_by(platform_id=platform.id)
        self._own_lease = self._lease.where(leases.c.holder == self._holder)

    def renew(self) -> bool:
        """Take or extend the lease. False if another worker has it, or the platform is resting."""
        now = self.school.now()
        open_to_us = (leases.c.holder == self._holder) | (leases.c.free_at <= now)
        taken = self._lease.where(open_to_us).values(holder=self._holder, free_at=now + LEASE)
        with self.school.database.write() as connection:
            return bool(connection.execute(taken).rowcount)

    def still_holds(self) -> bool:
        """Extend the lease, unless anyone else has had it, who may have sent a newer score."""
        extended = self._own_lease.values(free_at=self.school.now() + LEASE)
        with self.school.database.write() as connection:
            return bool(connection.execute(extended).rowcount)

    def end(self, rest_s: float = 0) -> None:
        free_at = self.school.now() + timedelta(seconds=rest_s)
        with self.school.database.write() as connection:
            connection.execute(self._own_lease.values(holder="", free_at=free_at))

    def take(self) -> Parcel | None:
        """The next score to send, passing over those that are held or have not changed."""
        while True:
            with self.school.database.write() as connection:
                if not self.renew():
                    return None
                now = self.school.now()
                row = connection.execute(
                    _NEXT, {"platform": self.platform.id, **_moment(now)}
                ).first()
                if row is None:
                    return None
                if parcel := self._pack(connection, row, now):
                    return parcel

    def settle(
        self, parcel: Parcel, outcome: Outcome, reason: str | None = None, retry_after_s: float = 0
    ) -> None:
        """Record how a call went. A score that changed meanwhile stays pending."""
        failures = parcel.failures + 1 if outcome == "pending" else 0
        wait_s = min(max(_backoff_s(failures), retry_after_s), LONGEST_WAIT_S) if failures else 0
        settled = _delivery(parcel).filter_by(state="sending", sent_at=parcel.stamp)
        columns = {
            "state": outcome,
            "reason": reason,
            "accepted": outcome == "delivered",
            "failures": failures,
            "due_at": self.school.now() + timedelta(seconds=wait_s),
        }
        counted = self._own_lease.values(failures=leases.c.failures + 1 if failures else 0)
        with self.school.database.write() as connection:
            in_a_row = connection.scalar(counted.returning(leases.c.failures)) or 0
            connection.execute(settled.values(columns))
            if in_a_row >= FAILURES_BEFORE_REST:
                rest_s = _backoff_s(in_a_row - FAILURES_BEFORE_REST + 1)
                self.end(min(max(rest_s, retry_after_s), LONGEST_REST_S))

    def _pack(
        self, connection: Connection, row: Row[*tuple[Any, ...]], now: datetime
    ) -> Parcel | None:
        quiz = quizzes.load(connection, row.quiz_id)
        identity = and_(
            members.c.student_id == row.student_id, members.c.issuer == self.platform.issuer
        )
        subject = connection.scalar(select(members.c.subject).where(identity))
        sent_before = row.sent_at is not None
        report = (
            reports.prepare(connection, quiz, row.student_id, now, sent_before=sent_before)
            if subject
            else reports.UNMATCHED
        )
        if isinstance(report, Hold):
            connection.execute(_delivery(row).values(state=report.state, reason=report.reason))
            return None
        if row.accepted and report == Report(row.score, row.max_score, row.completed):
            connection.execute(_delivery(row).values(state="delivered", reason=None))
            return None
        # It goes to the back of the queue, so that one that crashes its worker blocks no other.
        sending = {"state": "sending", "sent_at": now, "due_at": now, "accepted": False}
        connection.execute(_delivery(row).values(sending | vars(report)))
        target = (row.line_item_id, row.student_id, quiz, row.link_id, row.url, row.container_url)
        return Parcel(*target, str(subject), report, now, row.failures)


def _delivery(of: Parcel | Row[*tuple[Any, ...]]) -> Update:
    return update(deliveries).filter_by(line_item_id=of.line_item_id, student_id=of.student_id)


def _moment(now: datetime) -> dict[str, datetime]:
    return {"now": now, "spaced": now - SPACING}


def _backoff_s(failures: int) -> float:
    return float(0.5 * 1.5 ** min(failures, 20))
