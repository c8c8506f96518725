"""Whether this server can take requests."""

from flask import Blueprint
from sqlalchemy import literal, select

from grader.serving.site import school

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def check() -> dict[str, str]:
    with school().database.read() as connection:
        connection.execute(select(literal(1)))
    return {"status": "ok"}
