"""One server process. The supervisor imports this module too, and needs none of the app."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from typing import TYPE_CHECKING

from config import Settings

if TYPE_CHECKING:
    from flask import Flask

# A transaction gives up the interpreter at each query. Beside a thread that draws or exports, it
# would wait the default 5 ms to get it back each time, with every other writer queued behind it.
SWITCH_INTERVAL_S = 0.0005
STUDENTS_TEMPLATES = ("base.html", "error.html", "attempt/", "macros/", "student/")


def start(settings: Settings) -> "Flask":
    gc.disable()  # importing makes a great many objects, and no garbage
    from grader import background
    from grader.app import create_app
    from grader.classroom.school import School
    from grader.serving import logs
    from grader.storage.database import Database
    from problems import catalogue

    logs.write_to_stderr(every_request=settings.access_log)
    if settings.families_dir:
        catalogue.load_folder(settings.families_dir)
    school = School(Database(settings.database))
    app = create_app(settings, school)
    gc.freeze()
    gc.set_threshold(10_000)  # few requests then meet a collection
    gc.enable()
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    background.start(school)
    threading.Thread(target=_warm_up, args=(app,), daemon=True).start()
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    return app


def _warm_up(app: "Flask") -> None:
    """Do now what a class that starts together would otherwise queue behind."""
    from problems import catalogue, drawing

    for name in app.jinja_env.list_templates():
        if name.startswith(STUDENTS_TEMPLATES):
            app.jinja_env.get_template(name)
    for family in catalogue.families().values():
        drawing.prepare(family)


def _stop_with_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port from its successor."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)
