"""Attaching the LTI routes and the LMS pages to the app."""

from flask import Flask

from grader.lti.pages import course, launch, picker, platforms


def init_app(app: Flask) -> None:
    for blueprint in (launch.blueprint, picker.blueprint, course.blueprint, platforms.blueprint):
        app.register_blueprint(blueprint)
    # Platforms post here from their own sites. The state and its cookie guard against forgery.
    app.extensions["csrf"].exempt(launch.blueprint)
