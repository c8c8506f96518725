"""What a piece of work in this thread costs: CPU, queries, and its longest hold of the lock."""

import time
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import event


@dataclass(order=True)
class Cost:
    cpu_s: float = 0
    queries: int = 0
    lock_s: float = 0  # of CPU, in its longest transaction


class Meter:
    def __init__(self, database):
        self._write, database.write = database.write, self._timed_write
        self._cost = Cost()
        event.listen(database.engine, "after_cursor_execute", self._count)

    @contextmanager
    def running(self):
        self._cost, began = Cost(), time.thread_time()
        yield self._cost
        self._cost.cpu_s = time.thread_time() - began
        self._cost = Cost()

    @contextmanager
    def undone(self):
        """Whatever is written meanwhile is rolled back."""
        with self._write() as connection:
            yield
            connection.rollback()

    @contextmanager
    def _timed_write(self):
        began = time.thread_time()
        with self._write() as connection:
            yield connection
        self._cost.lock_s = max(self._cost.lock_s, time.thread_time() - began)

    def _count(self, *_):
        self._cost.queries += 1
