"""Two servers' CPU for the same requests, in short turns, so that both meet the same noise."""

from collections import defaultdict

from benchmarks.support.site import cpu_seconds

TURN = 50


def send(requests):
    """Each request is a client's method and its arguments."""
    for method, *arguments in requests:
        method("", *arguments)
        assert method.__self__.timings[-1][1] < 400, arguments


class Turns:
    def __init__(self, *servers):
        self.workers = [server.worker_processes() for server in servers]
        self.totals = defaultdict(lambda: [0, 0, 0])

    def take(self, label, *batches):
        before = [cpu_seconds(workers) for workers in self.workers]
        for start in range(0, len(batches[0]), TURN):
            for batch in batches:
                send(batch[start : start + TURN])
        for side, workers in enumerate(self.workers):
            self.totals[label][side] += cpu_seconds(workers) - before[side]
        self.totals[label][2] += len(batches[0])

    def report(self, title, first, second):
        print(f"{title:42}{first:>10}{second:>11}")
        for label, (*seconds, count) in self.totals.items():
            left, right = (1000 * each / count for each in seconds)
            print(f"  {label:40}{left:7.2f} ms {right:7.2f} ms {right / left:6.2f}×", flush=True)
