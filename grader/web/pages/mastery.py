"""Following a class through its mastery homework."""

from collections import Counter

from flask import Blueprint, render_template, request, url_for

from grader.classroom import students
from grader.classroom.people import directory
from grader.classroom.practice import homework
from grader.serving.site import school
from grader.web import sessions
from grader.web.exercise_view import counted_states
from grader.web.paging import paged
from grader.web.quiz_pages import quiz_and_course
from grader.web.searches import student_search

blueprint = Blueprint("mastery", __name__, url_prefix="/quizzes/<int:quiz_id>/mastery")

STUDENTS_A_PAGE = 50
ITEMS_A_PAGE = 10


@blueprint.get("")
def show(quiz_id: int) -> str:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id)
    everyone = homework.of_class(school(), actor, quiz_id)
    search, status = student_search(), request.args.get("status", "")
    listing = directory.search(school(), actor, course.id, search)
    wanted = {each.id: theirs for each, theirs in everyone if status in ("", theirs.status)}
    found = [(each, wanted[each.id]) for each in listing.found if each.id in wanted]
    mastered = (goal for _, theirs in everyone for goal in theirs.goals if goal.mastered_at)
    return render_template(
        "mastery/show.html",
        quiz=quiz,
        course=course,
        titles=homework.titles(school(), quiz),
        counts=Counter(theirs.status for _, theirs in everyone),
        mastered=Counter(goal.entry.id for goal in mastered),
        listing=listing,
        search=search,
        status=status,
        rows=paged(found, STUDENTS_A_PAGE),
    )


@blueprint.get("/<int:student_id>")
def student(quiz_id: int, student_id: int) -> str:
    actor = sessions.teacher()
    quiz, course = quiz_and_course(actor, quiz_id)
    newest = request.args.get("from", type=int)
    work = homework.work_of(school(), actor, quiz_id, student_id, newest, ITEMS_A_PAGE + 1)
    older_url = None
    if len(work) > ITEMS_A_PAGE:
        older_url = url_for(".student", quiz_id=quiz_id, student_id=student_id)
        older_url += f"?from={work.pop().id}"
    return render_template(
        "mastery/student.html",
        quiz=quiz,
        course=course,
        student=students.get(school(), actor, student_id),
        homework=homework.of_student(school(), actor, quiz_id, student_id),
        titles=homework.titles(school(), quiz),
        work=[(exercise, counted_states(exercise)) for exercise in work],
        older_url=older_url,
    )
