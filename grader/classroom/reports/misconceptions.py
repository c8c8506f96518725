"""Counting the mistakes that a class's answers were diagnosed with, and the answers with none."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.classroom.reports.work import Answered, PartOutline, Sitting, Work
from grader.classroom.students import Student
from grader.classroom.wording import chosen

Key = tuple[str, str]  # a family, and one of its mistakes
Place = tuple[Sitting, Answered, PartOutline]


@dataclass(frozen=True)
class Misconception:
    family: str
    title: str  # the family's
    mistake: str
    summary: str  # completes "38% …"
    students: int  # who made it, on any try that still counts
    out_of: int  # students who answered a part on which it could show
    corrected: int  # of those who made it, how many now have every such part right

    @property
    def share(self) -> float:
        return self.students / self.out_of


@dataclass(frozen=True, slots=True)
class WrongAnswer:
    student_id: int
    student: str  # the external id
    name: str
    attempt: int
    position: int
    family: str
    title: str
    part: str
    question: str  # Markdown, like the next two on a choice
    typed: str  # their latest answer to the part
    key: str
    is_choice: bool
    corrected: bool = False


class Tally:
    def __init__(self) -> None:
        self.behind: dict[Key, list[WrongAnswer]] = defaultdict(list)  # one for each student
        self.unmatched: list[WrongAnswer] = []
        self._exposed: Counter[Key] = Counter()
        self._summaries: dict[Key, str] = {}

    def add(self, work: Work) -> None:
        """A student counts once for a mistake, in however many parts and attempts they made it."""
        made: dict[Key, Place] = {}
        now_right: dict[Key, bool] = {}
        for sitting, items in work.attempts:
            right: dict[Key, bool] = {}
            for answered in items:
                self._add_item(work.student, sitting, answered, made, right)
            now_right |= right
        self._exposed.update(now_right.keys())
        for key, place in made.items():
            self.behind[key].append(_wrong_answer(work.student, *place, corrected=now_right[key]))

    def results(self) -> list[Misconception]:
        """Those that the most students made come first."""
        found = [
            Misconception(
                family=key[0],
                title=answers[0].title,
                mistake=key[1],
                summary=self._summaries[key],
                students=len(answers),
                out_of=self._exposed[key],
                corrected=sum(answer.corrected for answer in answers),
            )
            for key, answers in self.behind.items()
        ]
        return sorted(found, key=lambda each: (-each.students, each.out_of, each.summary))

    def _add_item(
        self,
        student: Student,
        sitting: Sitting,
        answered: Answered,
        made: dict[Key, Place],
        right: dict[Key, bool],
    ) -> None:
        for part in answered.item.parts:
            state = answered.progress.parts.get(part.id)
            if state is None or state.result is None:
                continue
            is_right = state.result.verdict == "correct"
            for mistake in part.mistakes:
                key = answered.item.family, mistake.id
                right[key] = is_right and right.get(key, True)
                if mistake.id in state.mistakes and key not in made:
                    made[key] = sitting, answered, part
                    self._summaries[key] = mistake.summary
            if state.result.verdict == "incorrect" and state.result.mistake is None:
                self.unmatched.append(_wrong_answer(student, sitting, answered, part))


def _wrong_answer(
    student: Student,
    sitting: Sitting,
    answered: Answered,
    part: PartOutline,
    corrected: bool = False,
) -> WrongAnswer:
    typed = answered.progress.of(part.id).typed or ""
    return WrongAnswer(
        student_id=student.id,
        student=student.external_id,
        name=student.name,
        attempt=sitting.id,
        position=answered.position,
        family=answered.item.family,
        title=answered.item.title,
        part=part.id,
        question=f"${part.label}$" if part.label else part.question,
        typed=chosen(part.choices, typed) or typed,
        key=chosen(part.choices, part.key) or part.key,
        is_choice=bool(part.choices),
        corrected=corrected,
    )
