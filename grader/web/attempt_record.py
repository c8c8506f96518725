"""The teacher's page about one attempt."""

from flask import render_template

from grader.classroom import courses, wording
from grader.classroom.access import Actor
from grader.classroom.disputes import timeline
from grader.classroom.disputes.timeline import ItemRecord
from grader.serving.site import school
from grader.web.item_form import PartState
from grader.web.typed_form import TypedForm
from problems.item import Item, Part
from problems.tolerance import exact


def page(actor: Actor, attempt_id: int, form: TypedForm) -> str:
    """`form` is one of the page's own, come back with its faults."""
    record = timeline.of(school(), actor, attempt_id)
    return render_template(
        "disputes/attempt.html",
        record=record,
        quiz=record.attempt.quiz,
        course=courses.get(school(), actor, record.attempt.quiz.course_id),
        form=form,
        states_of=_states,
        accepted=_accepted,
        chosen=wording.chosen,
    )


def _states(record: ItemRecord) -> dict[str, PartState]:
    return {name: PartState(typed) for name, typed in record.progress.standing.items()}


def _accepted(item: Item, part: Part) -> str:
    """The values that the tolerance lets through."""
    if part.kind not in ("number", "vector"):
        return ""
    if part.form == "range":
        return " to ".join(f"{float(exact(bound)):.6g}" for bound in part.bounds)
    key = tuple(map(exact, part.value))
    return "; ".join(
        f"{float(value - margin):.6g} to {float(value + margin):.6g}"
        if margin
        else f"exactly {float(value):.6g}"
        for value, margin in zip(key, part.margins(item.tolerance, key), strict=True)
    )
