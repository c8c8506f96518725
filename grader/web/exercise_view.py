"""A practice item's parts as its pages show them."""

from collections.abc import Mapping

from grader.classroom.practice.exercises import Exercise
from grader.classroom.progress import Rules, tries_left
from grader.web.item_form import PartState


def counted_states(exercise: Exercise) -> dict[str, PartState]:
    """The answers that were marked, with nothing left open."""
    states = {}
    for part in exercise.item.parts:
        state = exercise.progress.of(part.id)
        note = "Not answered." if state.typed is None else ""
        states[part.id] = PartState(state.typed or "", state.result, locked=True, note=note)
    return states


def open_states(
    exercise: Exercise, rules: Rules, unstored: Mapping[str, str]
) -> dict[str, PartState]:
    """`unstored` is text that was just sent and not marked, which must stay as it was typed."""
    states, unchecked = counted_states(exercise), {**exercise.unchecked, **unstored}
    for part in exercise.item.parts:
        if not exercise.is_shut(part, rules):
            state = exercise.progress.of(part.id)
            marked, result = state.unread or (state.typed or "", state.result)
            typed = unchecked.get(part.id, marked)
            feedback = result if typed == marked else None
            states[part.id] = PartState(typed, feedback, tries_left(rules, part, state))
    return states
