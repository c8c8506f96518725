"""The real `ravine` command, and its server, as subprocesses on loopback."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import psutil

from tests.support.databases import free_port

RAVINE = Path(sys.executable).with_name("ravine")


def wait_until(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {condition}."
        time.sleep(0.02)
    return value


class Server:
    """As a context manager it is running; `start` and `kill` can be called in between."""

    def __init__(self, folder, database_url=None, *, workers=1, program=(RAVINE,), **settings):
        self.folder, self.workers, self.program = Path(folder), workers, program
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"server-{self.port}.log"
        settings = {"data_dir": folder, "database_url": database_url or "", **settings}
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("RAVINE_")}
        self.environment |= {f"RAVINE_{name.upper()}": str(v) for name, v in settings.items()}
        self.process = None

    def run(self, *arguments):
        """Another command, with the same settings."""
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )

    def client(self, url=None, **options):
        """An API client with a new server-wide token."""
        token = self.run("token", "create", "test").stdout.strip()
        headers = {"Authorization": f"Bearer {token}"}
        return httpx2.Client(
            base_url=f"{url or self.url}/api/v1", headers=headers, timeout=60, **options
        )

    def launch(self):
        command = [*self.program, "serve", "--port", str(self.port), "--workers", str(self.workers)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command,
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def start(self):
        self.launch()
        wait_until(self.is_ready)

    def is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx2.get(f"{self.url}/healthz", verify=False).status_code == 200
        except httpx2.TransportError:
            return False

    def worker_processes(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if "--multiprocessing-fork" in child.cmdline()]

    def kill(self):
        """`kill -9`, of the supervisor and every worker at once."""
        workers = self.worker_processes() if self.process.poll() is None else []
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not any(map(is_alive, workers)))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False
