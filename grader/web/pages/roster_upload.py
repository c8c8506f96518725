"""Uploading or pasting a roster, and the preview in which its columns can be corrected."""

import base64
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import courses
from grader.classroom.access import Actor, Need
from grader.classroom.courses import Course
from grader.classroom.errors import Invalid
from grader.classroom.people import enrolling
from grader.exchange.rosters import layout, limits, rows
from grader.exchange.rosters.headings import LABELS
from grader.exchange.rosters.layout import Layout
from grader.serving.site import school
from grader.web import sessions

blueprint = Blueprint("roster_upload", __name__, url_prefix="/courses/<int:course_id>/roster")

SHOWN_CHANGES = 200


@blueprint.url_value_preprocessor
def _allow_a_teacher_a_large_body(_endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check reads the form. The preview posts the file as base 64."""
    viewer = sessions.viewer()
    if viewer and viewer.is_teacher:
        request.max_content_length = request.max_form_memory_size = 2 * limits.MAX_FILE_BYTES


@blueprint.get("")
def choose(course_id: int, error: Invalid | None = None, pasted: str = "") -> str:
    course = courses.get(school(), sessions.teacher(), course_id, Need.EDIT)
    return render_template(
        "roster/upload.html", course=course, limits=limits, error=error, pasted=pasted
    )


@blueprint.post("")
def preview(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    course = courses.get(school(), actor, course_id, Need.EDIT)
    try:
        content = _content()
        if "edit" in request.form:
            return choose(course_id, pasted=content.decode("utf-8-sig", "replace"))
        layouts = layout.of_sheets(content)
    except Invalid as error:
        return choose(course_id, error, request.form.get("pasted", "")), error.status
    chosen = next((each for each in layouts if each.sheet.name == request.form.get("sheet")), None)
    chosen = chosen or layouts[0]
    if request.form.get("columns_of") == (chosen.sheet.name or ""):
        chosen = _corrected(chosen)
    # Only what the teacher has seen is saved: a change since the last preview gets another.
    if "save" in request.form and request.form.get("previewed") == _fingerprint(chosen):
        with suppress(Invalid):  # the preview names the fault
            return _save(actor, course_id, chosen)
    return _preview(actor, course, content, chosen, [each.sheet.name for each in layouts])


def _content() -> bytes:
    if kept := request.form.get("kept"):
        try:
            return base64.urlsafe_b64decode(kept)
        except ValueError:
            raise Invalid("The file did not come through whole. Choose it again.") from None
    file, pasted = request.files.get("file"), request.form.get("pasted", "")
    if file and pasted.strip():
        raise Invalid("Choose a file or paste a list, not both.")
    if not file and not pasted.strip():
        raise Invalid("Choose a file, or paste a list.")
    return file.read() if file else pasted.encode("utf-8-sig")


def _corrected(guess: Layout) -> Layout:
    chosen = {column: request.form.get(f"column-{column}") for column in guess.columns}
    meanings = {column: known for column in chosen for known in LABELS if known == chosen[column]}
    heading_row = max(request.form.get("first_row", 1, type=int) - 1, 0)
    return replace(guess, meanings=meanings, heading_row=heading_row, doubt=None)


def _fingerprint(chosen: Layout) -> str:
    return repr((chosen.sheet.name, chosen.heading_row, sorted(chosen.meanings.items())))


def _save(actor: Actor, course_id: int, chosen: Layout) -> ResponseReturnValue:
    counts = enrolling.enrol(school(), actor, course_id, rows.read(chosen).rows).counts
    flash(
        f"The roster is saved: {counts['added']:,} added, {counts['updated']:,} updated and "
        f"{counts['unchanged']:,} unchanged.",
        "success",
    )
    return redirect(url_for("roster.index", course_id=course_id), 303)


def _preview(
    actor: Actor, course: Course, content: bytes, chosen: Layout, sheet_names: list[str | None]
) -> ResponseReturnValue:
    page: dict[str, object] = {
        "course": course,
        "layout": chosen,
        "sheets": [(name, name) for name in sheet_names],
        "labels": LABELS,
        "kept": base64.urlsafe_b64encode(content).decode(),
        "previewed": _fingerprint(chosen),
    }
    try:
        roster = rows.read(chosen)
        outcome = enrolling.preview(school(), actor, course.id, roster.rows)
    except Invalid as error:
        return render_template("roster/preview.html", **page, error=error), error.status
    order = ("updated", "added", "unchanged")
    changes = sorted(outcome.changes, key=lambda change: order.index(change.effect))
    page |= {"outcome": outcome, "changes": changes[:SHOWN_CHANGES], "skipped": roster.skipped}
    return render_template("roster/preview.html", **page)
