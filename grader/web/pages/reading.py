"""The preview that a page asks for while a student types."""

import msgspec
from flask import Blueprint, abort, request, session

from grader.marking import join_entries, split_entries
from grader.serving.site import site
from grader.web.readings import Shape, reading_html

blueprint = Blueprint("reading", __name__)

MAX_BYTES = 16_384


@blueprint.post("/reading")
def preview() -> dict[str, object]:
    request.max_content_length = MAX_BYTES
    # The signed cookie is proof enough, and spares each pause in typing a visit to the database.
    if not site().public_pages and "role" not in session:
        abort(401)
    try:
        part = msgspec.json.decode(request.form["shape"], type=Shape).blank_part()
    except msgspec.DecodeError:
        abort(400)
    if part.kind != "vector":
        return {"html": reading_html(part, request.form["box"])}
    typed = join_entries(request.form.getlist("box"))
    return {"html": reading_html(part, typed), "entries": split_entries(typed, len(part.value))}
