"""A course's scores, on the page and as files."""

from flask import Blueprint, Response, render_template

from grader.classroom.disputes import written
from grader.classroom.reports import work
from grader.exchange.scores import files
from grader.exchange.scores.files import FileChoice, Format, Selection
from grader.serving.downloads import download
from grader.serving.site import school
from grader.web import sessions
from grader.web.forms import queried
from grader.web.paging import paged
from grader.web.searches import student_search

blueprint = Blueprint("gradebook", __name__, url_prefix="/courses/<int:course_id>")

PAGE_SIZE = 50


class Download(FileChoice):
    format: Format = "csv"


@blueprint.get("/gradebook")
def show(course_id: int) -> str:
    actor, selection, text = sessions.teacher(), queried(Selection), student_search().text
    book = selection.open(school(), actor, course_id, text)
    page = paged(book.listing.found, PAGE_SIZE)
    lines = book.lines(page.items)
    return render_template(
        "gradebook/show.html",
        course=book.course,
        book=book,
        selection=selection,
        chosen=selection.model_dump(exclude_defaults=True),
        text=text,
        page=page,
        lines=lines,
        sittings=work.counting_sittings(book, lines),
    )


@blueprint.get("/gradebook/files")
def choose_file(course_id: int) -> str:
    actor, selection = sessions.teacher(), queried(Selection)
    book = selection.open(school(), actor, course_id)
    unmarked = [
        (column, sum(each.is_waiting for each in written.in_quiz(school(), actor, column.quiz.id)))
        for column in book.columns
    ]
    return render_template(
        "gradebook/files.html",
        course=book.course,
        book=book,
        selection=selection,
        chosen=selection.model_dump(exclude_defaults=True),
        imports=files.imports(book),
        unmarked=[(column, count) for column, count in unmarked if count],
    )


@blueprint.get("/gradebook/download")
def file(course_id: int) -> Response:
    actor, wanted = sessions.teacher(), queried(Download)
    made = files.score_file(school(), actor, course_id, wanted, wanted.format)
    return download(made.chunks, made.title, made.suffix, made.mimetype)
