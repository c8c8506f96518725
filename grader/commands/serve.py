"""`ravine serve`"""

import os
import socket
from functools import partial

import click
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

from config import Settings
from grader import worker
from grader.classroom import teachers
from grader.commands.database import open_school

DEFAULT_WORKERS = min(os.cpu_count() or 1, 4)
THREADS = 12
CONNECTIONS = 4096  # per worker; a browser keeps several open between requests
SHUTDOWN_WAIT_S = 20

host_option = click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets a class in."
)
port_option = click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))


@click.command("serve")
@host_option
@port_option
@click.option("--workers", default=DEFAULT_WORKERS, show_default=True, type=click.IntRange(1))
@click.pass_obj
def command(settings: Settings, host: str, port: int, workers: int) -> None:
    """Create or migrate the database, and serve."""
    address = free_address(host, port)
    with open_school(settings) as school:
        setup_token = teachers.setup_token(school)
    origin = browser_origin(settings, host, port)
    click.echo(f"Ravine is at {origin}")
    if setup_token:
        click.echo(
            f"Create the first teacher, with this one-time link: {origin}/setup/{setup_token}"
        )
    server(address, port, workers).serve(
        target_loader=partial(worker.start, settings), wrap_loader=False
    )


def free_address(host: str, port: int) -> str:
    """The host's IP address. Granian would share a port with another server without a word."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise click.ClickException(f"Cannot listen on {host}:{port}: {reason}.") from None
    return str(address[0])


def browser_origin(settings: Settings, host: str, port: int) -> str:
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    return settings.public_url or f"http://{name}:{port}"


def server(address: str, port: int, workers: int) -> MPServer:
    """Give it a `target_loader`: its own would import any config.py in the working folder."""
    # A worker's threads take turns, so a heap for each would only hold memory.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,tcache:false")  # Granian's own allocator
    os.environ.setdefault("SYMPY_CACHE_SIZE", "100")  # each student's numbers are new
    return MPServer(
        "ravine",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        backpressure=CONNECTIONS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=SHUTDOWN_WAIT_S,
    )
