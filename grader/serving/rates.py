"""Limits on how often one caller is served.

They shed load rather than guard secrets, so each worker counts in its own memory and a refusal
costs no query. `classroom.throttle` has the limits that must hold across workers.
"""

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
            wait_s = self.window_s - elapsed_s
            raise Throttled(f"Too many requests. Try again in {wait_s} s.", wait_s)
