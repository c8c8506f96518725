"""The lab: a form whose address is the whole experiment, and the results that go with it."""

from typing import Any

from flask import Blueprint, render_template, request

from grader.serving.site import external_url
from grader.web import sessions
from grader.web.lab_form import CONTROLS, LETTERS, SETTINGS, LabForm
from grader.web.lab_results import Results
from problems.figures import svg, wording
from problems.paths import RULES

blueprint = Blueprint("lab", __name__, url_prefix="/lab")
blueprint.before_request(sessions.require_public_pages)
blueprint.add_app_template_filter(wording.number, "lab_number")


@blueprint.get("")
def show() -> tuple[str, int]:
    return _render(
        "lab/show.html",
        controls=CONTROLS,
        letters=LETTERS,
        rules=RULES,
        settings=SETTINGS,
        projector=request.args.get("view") == "projector",
    )


@blueprint.get("/results")
def update() -> tuple[str, int]:
    """Only the parts of the page that a slider changes."""
    return _render("lab/results.html")


@blueprint.app_template_filter()
def lab_swatch(letter: str) -> str:
    return svg.data_uri(svg.swatch(LETTERS.index(letter)))


def _render(template: str, **context: Any) -> tuple[str, int]:
    form = LabForm(request.args)
    results = Results(form.experiment) if form.experiment else None
    address = external_url("lab.show", **form.address())
    page = render_template(template, form=form, results=results, address=address, **context)
    return page, 200 if results else 400
