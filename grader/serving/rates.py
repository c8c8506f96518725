"""Limits on how often one caller is served.

They shed load rather than guard secrets, so each worker counts in its own memory and a refusal
costs no query. `classroom.throttle` has the limits that must hold across workers.
"""

import math
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime

from grader.classroom.errors import Throttled


@dataclass
class Rate:
    requests: int
    window_s: int
    _window: int = 0
    _counts: Counter[Hashable] = field(default_factory=Counter)

    def count(self, caller: Hashable, now: datetime) -> None:
        window, elapsed_s = divmod(int(now.timestamp()), self.window_s)
        if window != self._window:
            self._window, self._counts = window, Counter()
        self._counts[caller] += 1
        if self._counts[caller] > self.requests:
            raise _too_many(self.window_s - elapsed_s)


@dataclass
class Share:
    """A part of a worker's time, which binds for `for_s` seconds after others last needed it."""

    cpu_s_a_second: float
    burst_cpu_s: float  # so that one visitor who browses quickly never waits
    for_s: float
    _binds_until: float = 0
    _repaid_at: float = 0

    def enforce_from(self, now: datetime) -> None:
        self._binds_until = now.timestamp() + self.for_s

    def admit(self, now: datetime) -> None:
        moment = now.timestamp()
        if moment > self._binds_until or moment > self._repaid_at:
            self._repaid_at = moment
        wait_s = self._repaid_at - moment - self.burst_cpu_s / self.cpu_s_a_second
        if wait_s > 0:
            raise _too_many(math.ceil(wait_s))

    def spend(self, cpu_s: float) -> None:
        self._repaid_at += cpu_s / self.cpu_s_a_second


def _too_many(wait_s: int) -> Throttled:
    return Throttled(f"Too many requests. Try again in {wait_s} s.", wait_s)
