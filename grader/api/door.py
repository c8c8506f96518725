"""Attaching the REST calls to the app."""

from flask import Flask

from grader.api import reference


def init_app(app: Flask) -> None:
    app.register_blueprint(reference.blueprint)
    for group in reference.groups():
        app.register_blueprint(group)
        # A browser never sends a bearer token by itself, so no other site can forge these calls.
        app.extensions["csrf"].exempt(group)
