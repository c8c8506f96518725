"""A course's LMS tab: the tie, who is who, and the scores that go back."""

from collections import Counter
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.classroom import courses, merging, quizzes, students
from grader.classroom.access import Need
from grader.classroom.errors import Invalid, Refused
from grader.classroom.lms import contexts, copies, deliveries, handovers, members
from grader.lti import rosters
from grader.lti.calls import CallFailed
from grader.serving.site import school
from grader.web import sessions
from grader.web.forms import posted

blueprint = Blueprint("lms", __name__)

TROUBLE_FIRST = ("refused", "pending", "held", "delivered")


@blueprint.get("/courses/<int:course_id>/lms")
def course(course_id: int) -> str:
    return _page(course_id)


@blueprint.post("/courses/<int:course_id>/lms/code")
def offer(course_id: int) -> str:
    return _page(course_id, handover=handovers.offer(school(), sessions.teacher(), course_id))


@blueprint.post("/courses/<int:course_id>/lms/handover")
def accept(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    courses.get(school(), actor, course_id, Need.EDIT)
    try:
        tied_id = handovers.accept(school(), actor, course_id, posted(handovers.Presented))
    except (Invalid, Refused) as error:
        return _page(course_id, code_error=error), error.status
    if tied_id == course_id:
        flash("The quizzes are copied. They kept their dates: check them.", "success")
    else:
        flash("Your LMS course now leads to this course.", "success")
        if actor.teacher_id and actor.course_id:
            sessions.begin_as_teacher(actor.teacher_id, framed=session["framed"], course_id=tied_id)
    return redirect(url_for("courses.show", course_id=tied_id), 303)


@blueprint.post("/courses/<int:course_id>/lms/untie")
def untie(course_id: int) -> ResponseReturnValue:
    contexts.untie(school(), sessions.teacher(), course_id)
    return _back(course_id, "The course is no longer tied to the LMS.")


@blueprint.post("/courses/<int:course_id>/lms/sync")
def sync(course_id: int) -> ResponseReturnValue:
    try:
        synced = rosters.sync(school(), sessions.teacher(), course_id, withdraw=True)
    except CallFailed as error:
        return _page(course_id), error.status
    counts = f"{synced.listed} listed, {synced.added} added, {synced.withdrawn} withdrawn"
    return _back(course_id, f"Students synced with the LMS: {counts}.")


@blueprint.post("/courses/<int:course_id>/lms/matches")
def match(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    courses.get(school(), actor, course_id, Need.EDIT)
    ticked, are_same = set(request.form.getlist("match")), request.form.get("verdict") == "same"
    decisions = [
        (each.member.id, each.student.id if are_same else None)
        for each in members.matches(school(), actor, course_id)
        if f"{each.member.id}-{each.student.id}" in ticked
    ]
    try:
        if not decisions:
            raise Invalid("Tick the pairs that you mean.")
        members.decide(school(), actor, course_id, decisions)
    except (Invalid, Refused) as error:
        return _page(course_id, match_error=error), error.status
    return _back(course_id, "Matched." if are_same else "Kept as different people.")


@blueprint.post("/courses/<int:course_id>/lms/merge")
def merge(course_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    courses.get(school(), actor, course_id, Need.EDIT)
    try:
        merging.merge_named(school(), actor, course_id, posted(merging.Pair))
    except (Invalid, Refused) as error:
        return _page(course_id, merge_error=error), error.status
    return _back(course_id, "The two records are now one, with all their work.")


@blueprint.get("/courses/<int:course_id>/lms/links/<int:named_id>")
def stray_link(course_id: int, named_id: int) -> ResponseReturnValue:
    actor = sessions.teacher()
    here = courses.get(school(), actor, course_id)
    original = copies.original(school(), actor, named_id)
    return render_template("lms/stray_link.html", course=here, original=original), 404


@blueprint.post("/courses/<int:course_id>/lms/links/<int:named_id>")
def copy_link(course_id: int, named_id: int) -> ResponseReturnValue:
    copies.copy_named(school(), sessions.teacher(), course_id, named_id)
    flash("The link now opens this course's own copy. It kept its dates: check them.", "success")
    return redirect(url_for("courses.show", course_id=course_id), 303)


@blueprint.get("/quizzes/<int:quiz_id>/lms")
def scores(quiz_id: int) -> str:
    actor = sessions.teacher()
    quiz = quizzes.get(school(), actor, quiz_id)
    listed = deliveries.of_quiz(school(), actor, quiz_id)
    return render_template(
        "lms/scores.html",
        course=courses.get(school(), actor, quiz.course_id),
        quiz=quiz,
        deliveries=sorted(listed, key=lambda delivery: TROUBLE_FIRST.index(delivery.status)),
        counts=Counter(delivery.status for delivery in listed),
    )


@blueprint.post("/quizzes/<int:quiz_id>/lms")
def resend(quiz_id: int) -> ResponseReturnValue:
    count = deliveries.resend(school(), sessions.teacher(), quiz_id, posted(deliveries.Resending))
    flash(f"Scores queued to be sent again: {count}.", "success")
    return redirect(url_for("lms.scores", quiz_id=quiz_id), 303)


def _page(course_id: int, **extras: Any) -> str:
    actor = sessions.teacher()
    context = contexts.of_course(school(), actor, course_id)
    return render_template(
        "lms/course.html",
        course=courses.get(school(), actor, course_id),
        context=context,
        linked=context and members.linked_count(school(), actor, context),
        matches=members.matches(school(), actor, course_id),
        tallies=deliveries.tallies(school(), actor, course_id),
        students=students.in_course(school(), actor, course_id),
        **extras,
    )


def _back(course_id: int, news: str) -> ResponseReturnValue:
    flash(news, "success")
    return redirect(url_for("lms.course", course_id=course_id), 303)
