"""How a made-up student answers: mostly right, with mistakes that they keep making."""

from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

from grader.classroom import answering, attempts
from grader.classroom.access import Actor
from grader.classroom.attempts import Attempt
from grader.classroom.drafts import Answers
from grader.classroom.practice import dealing, working
from grader.classroom.practice.exercises import Focus
from grader.classroom.progress import tries_left
from grader.classroom.school import School
from problems.item import Item, Mistake, Part

# How common a mistake is in a class of middling skill.
COMMON = {"old-velocity": 0.4, "shallow-axis": 0.3, "averaged-gradient": 0.2}
UNCOMMON = 0.06
SLIPS = 0.3  # the share of parts on which a student with no skill would slip
ESSAYS = (
    "It remembers the earlier gradients, so it just goes faster.",
    "A larger rate makes every step longer, so the steep direction blows up.",
    "Across the ravine the gradients change sign and cancel in the velocity. Along the floor they "
    "add up. A larger rate would lengthen both, and the steep axis would diverge.",
)


@dataclass
class Learner:
    student_id: int
    actor: Actor
    skill: float  # from 0 to 1
    random: Random
    beliefs: dict[str, bool] = field(default_factory=dict)  # whether they make each mistake

    def work_through(self, school: School, attempt: Attempt, items: int | None = None) -> None:
        """Answer the first few items, or all."""
        with school.database.read() as connection:
            drawn = attempts.load_items(connection, attempt)
        for position, item in enumerate(drawn[:items], start=1):
            self._work_on(school, attempt, position, item)

    def practise(self, school: School, focus: Focus) -> None:
        """One item. If it goes wrong, they read its solution."""
        exercise_id = dealing.resume(school, self.actor, focus)
        item = working.view(school, self.actor, exercise_id).exercise.item
        working.submit(school, self.actor, exercise_id, self._answers(item))
        working.give_up(school, self.actor, exercise_id)

    def _work_on(self, school: School, attempt: Attempt, position: int, item: Item) -> None:
        """Where feedback comes at once, the more skilled are likelier to learn from it."""
        answers = self._answers(item)
        after = answering.submit(school, self.actor, attempt.id, position, answers).attempt
        progress = after.progress[position - 1]
        again = {
            part.id: part.key
            for part in item.parts
            if not progress.of(part.id).credit
            and tries_left(attempt.scheme.rules, part, progress.of(part.id))
        }
        if again and self.random.random() < self.skill * 0.7:
            answering.submit(school, self.actor, attempt.id, position, Answers(answers=again))

    def _answers(self, item: Item) -> Answers:
        return Answers(answers={part.id: self._answer(part) for part in item.parts})

    def _answer(self, part: Part) -> str:
        if part.kind == "written":
            return ESSAYS[round(self.skill * (len(ESSAYS) - 1))]
        for mistake in part.mistakes:
            if (mistake.typed or mistake.value) and self._makes(mistake):
                return mistake.typed or _as_typed(part, mistake.value)
        if part.kind in ("number", "vector") and self.random.random() < SLIPS * (1 - self.skill):
            slip = self.random.choice((-1, 10, 3))
            return _as_typed(part, tuple(str(Fraction(entry) * slip) for entry in part.value))
        return part.key

    def _makes(self, mistake: Mistake) -> bool:
        if mistake.id not in self.beliefs:
            chance = COMMON.get(mistake.id, UNCOMMON) * 2.4 * (1 - self.skill)
            self.beliefs[mistake.id] = self.random.random() < chance
        return self.beliefs[mistake.id]


def _as_typed(part: Part, value: tuple[str, ...]) -> str:
    if part.choices:
        return ",".join(value)
    entries = ", ".join(f"{float(Fraction(entry)):.5g}" for entry in value)
    return f"({entries})" if part.kind == "vector" else entries
