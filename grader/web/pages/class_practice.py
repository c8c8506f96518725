"""A class's practice, and the follow-ups that its teacher sets."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import courses, quizzes, students
from grader.classroom.access import Need
from grader.classroom.errors import Refused
from grader.classroom.people import directory
from grader.classroom.practice import class_record, follow_ups
from grader.classroom.practice.follow_ups import Concern
from grader.classroom.wording import plural
from grader.serving.site import school
from grader.web import sessions
from grader.web.forms import posted
from grader.web.paging import paged
from grader.web.quiz_pages import quiz_and_course
from grader.web.searches import student_search

blueprint = Blueprint("class_practice", __name__)

STUDENTS_A_PAGE = 50


@blueprint.get("/courses/<int:course_id>/practice")
def show(course_id: int) -> str:
    actor = sessions.teacher()
    counts = {each.id: count for each, count in class_record.practised(school(), actor, course_id)}
    search = student_search()
    listing = directory.search(school(), actor, course_id, search)
    found = [(each, counts[each.id]) for each in listing.found if each.id in counts]
    return render_template(
        "class_practice/show.html",
        course=courses.get(school(), actor, course_id),
        follow_ups=follow_ups.in_course(school(), actor, course_id),
        quizzes={quiz.id: quiz for quiz in quizzes.in_course(school(), actor, course_id)},
        listing=listing,
        search=search,
        active=sum(map(bool, counts.values())),
        rows=paged(found, STUDENTS_A_PAGE),
    )


@blueprint.get("/students/<int:student_id>/practice")
def student(student_id: int) -> str:
    actor = sessions.teacher()
    shown = students.get(school(), actor, student_id)
    return render_template(
        "class_practice/student.html",
        student=shown,
        course=courses.get(school(), actor, shown.course_id),
        record=class_record.of_student(school(), actor, student_id),
    )


@blueprint.post("/quizzes/<int:quiz_id>/follow-ups")
def set_follow_up(quiz_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    quizzes.get(school(), actor, quiz_id, Need.EDIT)
    concern = posted(Concern)
    try:
        made = follow_ups.set_for_class(school(), actor, quiz_id, concern)
    except Refused as error:
        flash(str(error), "error")
        return redirect(url_for("insight.show", quiz_id=quiz_id, section=concern.section), 303)
    flash(f"Follow-up practice is set for {plural(len(made.students), 'student')}.", "success")
    return redirect(url_for(".follow_up", follow_up_id=made.id), 303)


@blueprint.get("/follow-ups/<int:follow_up_id>")
def follow_up(follow_up_id: int) -> str:
    actor = sessions.teacher()
    shown = follow_ups.get(school(), actor, follow_up_id)
    quiz, course = quiz_and_course(actor, shown.quiz)
    return render_template(
        "class_practice/follow_up.html",
        follow_up=shown,
        quiz=quiz,
        course=course,
        rows=paged(shown.students, STUDENTS_A_PAGE),
    )


@blueprint.post("/follow-ups/<int:follow_up_id>/withdraw")
def withdraw(follow_up_id: int) -> ResponseReturnValue:
    quiz = follow_ups.withdraw(school(), sessions.teacher(), follow_up_id)
    flash("Withdrew the follow-up practice.", "success")
    return redirect(url_for(".show", course_id=quiz.course_id), 303)
