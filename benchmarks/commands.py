"""The wall-clock time of each command, at a usual size and at ten times it.

The database has 300 students with 20 quizzes, and then 3,000.
"""

import subprocess
import sys
import time

import click

from benchmarks.support.crowd import Crowd
from benchmarks.support.site import new_room
from grader.cli import main as ravine
from tests.support.servers import RAVINE, Server, wait_until
from tests.support.service import PASSWORD

STUDENTS = 300
LMS = "--issuer {lms} --client-id 1 --deployment-id 1 --auth-url {lms} --token-url {lms}"
COMMANDS = {  # a label is the command, and after a comma its usual size
    "--help": "",
    "families": "",
    "generate, 100 items": "adam-step --count {hundreds} --json",
    "export, 100 questions": "adam-step momentum-step --count {fifties} --output bank.xml",
    "verify, 200 seeds": "adam-step --seeds {seeds}",
    "token create": "benchmark",
    "token list": "",
    "token revoke": "{turn}",
    "teacher list": "",
    "teacher reset-password": "{email} --password {password}",
    "platform add": LMS + " --jwks-url {lms}",
    "platform list": "",
    "platform rotate-key": "",
    "platform remove": "{turn}",
    "backup": "copy",
}


def run(server, *words):
    began = time.perf_counter()
    done = server.run(*words)
    assert done.returncode == 0, done.stdout + done.stderr
    return time.perf_counter() - began


def until_ready(server):
    began = time.perf_counter()
    with server:
        return time.perf_counter() - began


class Demo(Server):
    def __init__(self, folder, students):
        super().__init__(folder)
        self.students = students

    def start(self):
        command = [RAVINE, "demo", "--port", str(self.port), "--students", str(self.students)]
        environment = self.environment | {"TMPDIR": str(self.folder)}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, env=environment, stdout=log, stderr=log, start_new_session=True
            )
        wait_until(self.is_ready, seconds=300)


def measure(room, server, turn, times):
    """`turn` is the id that a new token or platform gets."""
    counts = {"hundreds": 100 * times, "fifties": 50 * times, "seeds": 200 * times, "turn": turn}
    details = {"email": room.email, "password": PASSWORD, "lms": "https://lms.example.edu"}
    for label, arguments in COMMANDS.items():
        words = [word.format(**counts, **details) for word in arguments.split()]
        yield label, run(server, *label.partition(",")[0].split(), *words)
    restored, fresh = (
        Server(server.folder, data_dir=server.folder / f"{name}-{turn}", workers=2)
        for name in ("restored", "fresh")
    )
    yield "restore", run(restored, "restore", "copy")
    yield "serve, until ready", until_ready(restored)
    yield "serve, on a first run", until_ready(fresh)
    yield "demo, 30 students", until_ready(Demo(server.folder, 30 * times))


def subcommands(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from (f"{name} {inner}" for inner in subcommands(command))
        else:
            yield name


def main():
    with new_room() as (room, server):
        crowd, by_size = Crowd(room), []
        for turn, times in enumerate((1, 10), start=1):
            crowd.grow_to(STUDENTS * times)
            by_size.append(dict(measure(room, server, turn, times)))
    print(f"{'seconds':28}{'usual':>8}{'×10':>8}")
    for label in by_size[0]:
        print(f"{label:28}", *(f"{seconds[label]:7.2f}" for seconds in by_size))
    untimed = set(subcommands(ravine)) - {label.partition(",")[0] for label in by_size[0]}
    sys.exit(f"Not timed: {', '.join(sorted(untimed))}" if untimed else 0)


if __name__ == "__main__":
    main()
