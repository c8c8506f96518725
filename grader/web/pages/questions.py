"""A course's own questions: the list, the editor, and files in and out."""

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import courses, items
from grader.classroom.access import Actor, Need
from grader.classroom.courses import Course
from grader.classroom.errors import Invalid, NotFound, Refused
from grader.classroom.questions import editing, library, trial, uses
from grader.classroom.questions.definition import Faulty, OwnQuestion
from grader.classroom.questions.example import EXAMPLE
from grader.classroom.questions.library import Saved
from grader.classroom.wording import plural
from grader.exchange import question_files
from grader.serving.downloads import download
from grader.serving.site import school
from grader.web import plan_preview, sessions
from grader.web.question_form import BLANK, NEW_PARTS, QuestionForm, draft_of
from grader.web.typed_form import WHOLE_FORM

blueprint = Blueprint("questions", __name__, url_prefix="/courses/<int:course_id>/questions")

STARTS = {"example": draft_of(EXAMPLE), "choice": {"parts": [NEW_PARTS["choice"]]}}


@blueprint.url_value_preprocessor
def _allow_a_teacher_a_large_file(endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check reads the form."""
    if endpoint == "questions.upload" and (viewer := sessions.viewer()) and viewer.is_teacher:
        request.max_content_length = 2 * question_files.MAX_FILE_BYTES


@blueprint.get("")
def index(course_id: int, error: Exception | None = None) -> str:
    actor = sessions.teacher()
    return render_template(
        "questions/index.html",
        course=courses.get(school(), actor, course_id, Need.VIEW),
        questions=library.in_course(school(), actor, course_id),
        uses=uses.in_course(school(), actor, course_id),
        error=error,
    )


@blueprint.route("/new", methods=["GET", "POST"])
def new(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    return _edit(actor, courses.get(school(), actor, course_id, Need.EDIT), None)


@blueprint.route("/<int:question_id>", methods=["GET", "POST"])
def edit(course_id: int, question_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    course = courses.get(school(), actor, course_id, Need.EDIT)
    try:
        saved = library.get(school(), actor, course_id, question_id)
    except NotFound:
        if request.method != "POST":
            raise
        saved = None  # deleted meanwhile, so what was typed becomes a new one
    return _edit(actor, course, saved)


@blueprint.post("/<int:question_id>/practice")
def set_practice(course_id: int, question_id: int) -> ResponseReturnValue:
    is_open = bool(request.form.get("open"))
    try:
        saved = editing.set_practice(school(), sessions.teacher(), course_id, question_id, is_open)
    except Refused as refusal:
        return _to_list(course_id, str(refusal), "error")
    news = "Students can practise" if is_open else "Students can no longer choose to practise"
    return _to_list(course_id, f"{news} “{saved.family.title}”.")


@blueprint.post("/<int:question_id>/delete")
def delete(course_id: int, question_id: int) -> ResponseReturnValue:
    try:
        saved = editing.remove(school(), sessions.teacher(), course_id, question_id)
    except Refused as refusal:
        return _to_list(course_id, str(refusal), "error")
    return _to_list(course_id, f"Deleted “{saved.family.title}”.")


@blueprint.get("/export")
@blueprint.get("/<int:question_id>/export")
def export(course_id: int, question_id: int | None = None) -> Response:
    content, title = question_files.export(school(), sessions.teacher(), course_id, question_id)
    return download(content, title, "json", question_files.MEDIA_TYPE)


@blueprint.post("/import")
def upload(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    courses.get(school(), actor, course_id, Need.EDIT)
    before = len(library.in_course(school(), actor, course_id))
    try:
        if not (file := request.files.get("file")):
            raise Invalid("Choose a file.")
        found = editing.create_all(school(), actor, course_id, question_files.read(file.read()))
    except (Invalid, Refused) as error:
        return index(course_id, error), error.status
    added = len(library.in_course(school(), actor, course_id)) - before
    repeats = f" The course had {len(found) - added} already." if added < len(found) else ""
    return _to_list(course_id, f"Imported {plural(added, 'question')}.{repeats}")


def _edit(actor: Actor, course: Course, saved: Saved | None) -> ResponseReturnValue:
    """Every button posts the whole form, and all but Save get it back."""
    if request.method == "POST":
        form = QuestionForm.posted(request.form)
    else:
        start = STARTS.get(request.args.get("from", ""), BLANK)
        form = QuestionForm(draft_of(saved.question) if saved else start)
    action, _, path = request.form.get("do", "").partition(":")
    form.act(action, path)
    seed = None if action == "redraw" else request.form.get("seed", type=int)
    seed = seed or items.new_seed()
    tried = None
    try:
        if question := form.question():
            tried = editing.preview(school(), actor, course.id, question, seed)
            if action == "save":
                replaced = None if request.form.get("as_new") else saved
                return _save(actor, course, replaced, question)
    except Faulty as faulty:
        for field, message in faulty.faults.items():
            form.blame(field, message)
    except Refused as refusal:
        form.errors[WHOLE_FORM] = str(refusal)
    answered = tried.item if tried and action == "check" else None
    page = render_template(
        "questions/edit.html",
        course=course,
        saved=saved,
        uses=saved and uses.in_course(school(), actor, course.id)[saved.family.id],
        form=form,
        action=action,
        trial=tried,
        values_of=trial.values_of,
        states=plan_preview.tried(answered, follow_through=True) if answered else {},
        seed=seed,
    )
    return page, Invalid.status if action == "save" else 200


def _save(
    actor: Actor, course: Course, saved: Saved | None, question: OwnQuestion
) -> ResponseReturnValue:
    if saved:
        editing.change(school(), actor, course.id, saved.id, question)
    else:
        editing.create(school(), actor, course.id, question)
    return _to_list(course.id, f"Saved “{question.title}”. The quiz builder offers it.")


def _to_list(course_id: int, message: str, tone: str = "success") -> ResponseReturnValue:
    flash(message, tone)
    return redirect(url_for(".index", course_id=course_id), 303)
