"""What a regrade would do, worked out without changing anything."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.classroom import attempts, quizzes, scores, students
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import Attempt
from grader.classroom.disputes import regrading
from grader.classroom.disputes.regrading import Amendment
from grader.classroom.plans import Plan
from grader.classroom.progress import SCORE_DECIMALS
from grader.classroom.school import School
from grader.marking.agreement import within
from problems.item import Item, Mistake, Part
from problems.tolerance import Tolerance, exact

Marks = tuple[float, float]  # a score, and the most that it could be
Found = tuple[str, str, str, str]  # the ids of an item, a part and a mistake, and its summary


@dataclass(frozen=True)
class ScoreChange:
    student: str  # the external id
    name: str
    attempt: int  # their latest
    score_before: float
    max_score_before: float
    score: float
    max_score: float

    @property
    def gain(self) -> float:
        """As a share of the quiz, since the maximum can change too."""
        before = scores.share((self.score_before, self.max_score_before))
        return round(scores.share((self.score, self.max_score)) - before, SCORE_DECIMALS)


@dataclass(frozen=True)
class PassingMistake:
    item: str  # the id of the quiz's item
    part: str
    mistake: str
    summary: str
    possible_in: int  # attempts on whose numbers it would be marked correct
    made_in: int  # of those, the attempts in which it was made


@dataclass(frozen=True)
class Forecast:
    attempts: int
    changes: list[ScoreChange]  # those who lose most come first
    mistakes: list[PassingMistake]


def preview(school: School, actor: Actor, quiz_id: int, amendment: Amendment) -> Forecast:
    quiz = regrading.amended(school, quizzes.get(school, actor, quiz_id, Need.EDIT), amendment)
    marks: dict[int, list[tuple[int, Marks, Marks]]] = defaultdict(list)
    possible: Counter[Found] = Counter()
    made: Counter[Found] = Counter()
    for attempt_id in regrading.attempt_ids(school, quiz):
        with school.database.read() as connection:
            if (before := attempts.find(connection, attempt_id)) is None:
                continue
            after, items = regrading.remarked(connection, before, quiz)
        for found, was_made in _newly_passing(before, after, items):
            possible[found] += 1
            made[found] += was_made
        marks[before.student_id].append((attempt_id, _marks(before), _marks(after)))
    changes = [
        change
        for student in students.in_course(school, actor, quiz.course_id)
        if student.id in marks and (change := _change(quiz.plan, student, marks[student.id]))
    ]
    return Forecast(
        attempts=sum(map(len, marks.values())),
        changes=sorted(changes, key=lambda change: (change.gain, change.name)),
        mistakes=[PassingMistake(*found, n, made[found]) for found, n in possible.most_common()],
    )


def _marks(attempt: Attempt) -> Marks:
    return attempt.score, attempt.max_score


def _change(
    plan: Plan, student: students.Student, theirs: list[tuple[int, Marks, Marks]]
) -> ScoreChange | None:
    attempt_ids, earlier, later = zip(*theirs, strict=True)
    before, after = scores.counted(plan.counting, earlier), scores.counted(plan.counting, later)
    if before == after:
        return None
    return ScoreChange(student.external_id, student.name, attempt_ids[-1], *before, *after)


def _newly_passing(
    before: Attempt, after: Attempt, items: list[Item]
) -> Iterator[tuple[Found, bool]]:
    for index, item in enumerate(items):
        old, new = before.scheme.slots[index], after.scheme.slots[index]
        if new.dropped or new.tolerance == old.tolerance:
            continue
        for part in item.parts:
            then, now = before.progress[index].of(part.id), after.progress[index].of(part.id)
            forgiven = set(then.mistakes).difference(now.mistakes) if now.credit > 0 else ()
            passing = _passing(part, part.mistakes, new.tolerance)
            already = _passing(part, passing, old.tolerance)
            for mistake in part.mistakes:
                was_made = mistake.id in forgiven
                if was_made or (mistake in passing and mistake not in already):
                    yield (new.entry, part.id, mistake.id, mistake.summary), was_made


def _passing(part: Part, mistakes: Sequence[Mistake], tolerance: Tolerance) -> Sequence[Mistake]:
    """Those of the mistakes whose values are within the tolerance of the key."""
    if part.kind not in ("number", "vector"):
        return ()
    for index, entry in enumerate(part.value):
        if mistakes:
            key = exact(entry)
            reach = part.reach(tolerance, index, key)
            mistakes = [each for each in mistakes if within(exact(each.value[index]), key, reach)]
    return mistakes
