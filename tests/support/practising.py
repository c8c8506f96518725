"""A student who practises, through the classroom."""

from grader.classroom import agenda
from grader.classroom.drafts import Answers
from grader.classroom.practice import dealing, record, working
from grader.classroom.practice.exercises import Focus
from problems.tolerance import exact

STEP = {"family": "momentum-step"}
OLD_VELOCITY = {"family": "momentum-step", "mistake": "old-velocity"}


def keys(item):
    return {part.id: part.key for part in item.parts}


def mistaken(item, mistake_id):
    """The answers of someone who makes one mistake wherever it shows, and no other."""
    return keys(item) | {
        part.id: mistake.typed or ", ".join(_entry(part, entry) for entry in mistake.value)
        for part in item.parts
        for mistake in part.mistakes
        if mistake.id == mistake_id
    }


def shows(item, mistake_id):
    return mistaken(item, mistake_id) != keys(item)


def _entry(part, entry):
    return entry if part.choices else f"{float(exact(entry)):.9g}"


class Pupil:
    def __init__(self, room, actor=None):
        self.room, self.school, self.actor = room, room.school, actor or room.student()

    @property
    def record(self):
        return record.own(self.school, self.actor)

    def seen(self, exercise_id):
        return working.view(self.school, self.actor, exercise_id).exercise

    def resume(self, **focus):
        return self.seen(dealing.resume(self.school, self.actor, Focus(**focus)))

    def move_on(self, exercise):
        return self.seen(dealing.move_on(self.school, self.actor, exercise.id))

    def answer(self, exercise, answers=None):
        """With the keys, unless told otherwise."""
        typed = Answers(answers=answers or keys(exercise.item))
        working.submit(self.school, self.actor, exercise.id, typed)
        return self.seen(exercise.id)

    def slip(self, exercise):
        """A wrong θ′, whether it is a number or a vector."""
        entries = exercise.item.part("theta_new").value
        return self.answer(exercise, {"theta_new": "; ".join("987" for _ in entries)})

    def hint(self, exercise, seen=0):
        working.reveal_hint(self.school, self.actor, exercise.id, seen)
        return self.seen(exercise.id)

    def give_up(self, exercise):
        working.give_up(self.school, self.actor, exercise.id)

    def get_right(self, count, **focus):
        for _ in range(count):
            self.answer(self.resume(**focus))

    def assignment(self, quiz):
        return agenda.assignment(self.school, self.actor, quiz.id)


def goal(quiz, position=1):
    """The focus for one entry of a mastery homework."""
    return {"quiz": quiz.id, "entry": quiz.plan.items[position - 1].id}
