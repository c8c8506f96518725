"""Ways to let students in: printed slips, a mail-merge file and the class code."""

from urllib.parse import urlsplit

import segno
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from grader.classroom import courses
from grader.classroom.people import directory, joining
from grader.classroom.people.directory import Search
from grader.exchange.mail_merge import mail_merge
from grader.serving.downloads import CSV, download
from grader.serving.site import external_url, origin, school
from grader.web import sessions
from grader.web.paging import paged
from grader.web.searches import student_search

blueprint = Blueprint("slips", __name__, url_prefix="/courses/<int:course_id>")

SLIPS_AT_ONCE = 400  # 40 sheets


@blueprint.get("/slips")
def show(course_id: int) -> str:
    actor, search = sessions.teacher(), student_search()
    coded = directory.with_codes(school(), actor, course_id, search)
    if only := request.args.get("student", type=int):
        coded = [(student, code) for student, code in coded if student.id == only]
    page = paged(coded, SLIPS_AT_ONCE)
    return render_template(
        "roster/slips.html",
        course=courses.get(school(), actor, course_id),
        search=search,
        sections=directory.search(school(), actor, course_id, Search()).sections,
        page=page,
        slips=[(student, code, _qr_code(_personal_link(code))) for student, code in page.items],
        address=external_url("sign_in.student"),
        is_local=_is_local(),
    )


@blueprint.get("/sign-in.csv")
def merge_file(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    coded = directory.with_codes(school(), actor, course_id, student_search())
    title = f"{courses.get(school(), actor, course_id).title} sign-in"
    return download(mail_merge(coded, _personal_link), title, "csv", CSV)


@blueprint.get("/class-code")
def class_code(course_id: int) -> str:
    actor = sessions.teacher()
    code = joining.class_code(school(), actor, course_id)
    link = code and external_url("join.form", code=code)
    return render_template(
        "roster/class_code.html",
        course=courses.get(school(), actor, course_id),
        code=code,
        link=link,
        qr_code=link and _qr_code(link),
        address=external_url("join.show"),
        is_local=_is_local(),
    )


@blueprint.post("/class-code")
def make_class_code(course_id: int) -> ResponseReturnValue:
    joining.open_course(school(), sessions.teacher(), course_id)
    return redirect(url_for(".class_code", course_id=course_id), 303)


@blueprint.post("/class-code/off")
def revoke_class_code(course_id: int) -> ResponseReturnValue:
    joining.close_course(school(), sessions.teacher(), course_id)
    flash("The class code is off. Students who have joined stay.", "success")
    return redirect(url_for("roster.index", course_id=course_id), 303)


def _personal_link(code: str) -> str:
    return external_url("sign_in.personal_link", code=code)


def _qr_code(link: str) -> Markup:
    # Any mask is valid, and choosing the best of the eight takes most of the time.
    symbol = segno.make_qr(link, error="m", mask=2)
    return Markup(symbol.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def _is_local() -> bool:
    return urlsplit(origin()).hostname in ("localhost", "127.0.0.1", "::1")
