"""Whatever happens, in whatever order, every stored score is the one that the log gives.

The model here shares no code with the classroom. It reads the log's rows, keeps its own note of
each attempt's rules, and knows by heart which of a few answers are right.
"""

import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

from grader.classroom import answering, attempts, extending, finishing, log
from grader.classroom.access import SERVER
from grader.classroom.disputes import forecast, leftovers, overriding, regrading
from grader.classroom.errors import NotFound, Refused
from grader.classroom.quizzes import get as get_quiz
from grader.classroom.windows import Extension
from grader.storage.tables import quizzes as tables
from tests.support.quizzing import BOUND, edit, stored_score, type_in
from tests.support.service import MOMENTUM

UNREADABLE = "3 1/2"
PARTS = {1: ("v_new", "theta_new"), 2: ("eta_max", "kappa")}
TEXTS = {
    "v_new": ["1", "2/2", "1.02", "3"],
    "theta_new": ["4.8", "4.4", "4.2"],  # 4.4 follows from v′ = 3
    "eta_max": ["1/27", "0.5"],
    "kappa": ["9", "9.3", "1/9"],
}
KEYS = {"v_new": "1", "theta_new": "4.8", "eta_max": "1/27", "kappa": "9"}


@dataclass
class Terms:
    """What one attempt is marked by."""

    rules: dict
    due_at: object
    items: dict  # by position: points, tolerance and whether it is dropped
    overrides: dict = field(default_factory=dict)


def is_right(part, value, standing, terms, tolerance):
    key = Fraction(KEYS[part])
    if part != "theta_new":
        return abs(value - key) <= tolerance * key
    follows = terms.rules["follow_through"] and standing.get("v_new") == 3
    return value == key or (follows and value == Fraction("4.4"))


def credits_of(rows, terms, tolerance):
    """Each part's share, from the rows of one item."""
    rules, is_exam = terms.rules, terms.rules["feedback"] == "after-close"
    standing, typed_at, worth = {}, {}, {}
    tried, best = defaultdict(set), defaultdict(float)
    for row in rows:
        answers = json.loads(row.answers)
        for part in (part for part in PARTS[row.position] if part in answers):
            if answers[part] == UNREADABLE or (is_exam and row.sequence < typed_at.get(part, 0)):
                continue
            value = Fraction(answers[part])
            tried[part].add(value)
            earlier_tries = 0 if is_exam else len(tried[part]) - 1
            share = max(0, 1 - rules["try_cost"] * earlier_tries - rules["hint_cost"] * row.hints)
            if row.submitted_at > terms.due_at:
                share *= 1 - rules["late_penalty"]
            if not is_exam or value != standing.get(part):
                worth[part] = share
            standing[part], typed_at[part] = value, row.sequence
            if is_right(part, value, standing, terms, tolerance):
                best[part] = max(best[part], share)
    if not is_exam:
        return best
    right = (p for p, value in standing.items() if is_right(p, value, standing, terms, tolerance))
    return {part: worth[part] for part in right}


def marks_of(rows, terms):
    score = most = 0
    for position, item in terms.items.items():
        if not item["dropped"]:
            own = [row for row in rows if row.position == position]
            credits = credits_of(own, terms, Fraction(item["tolerance"]))
            shares = (terms.overrides.get(p, credits.get(p, 0)) for p in PARTS[position])
            score += item["points"] * sum(shares) / 2
            most += item["points"]
    return score, most


def counted(counting, marks):
    shares = [score / most for score, most in marks]
    return {"best": max(shares), "last": shares[-1], "mean": sum(shares) / len(shares)}[counting]


students = st.integers(0, 1)
positions = st.sampled_from([1, 2])
minutes = st.sampled_from([0, 5, 30, 90])


@st.composite
def typings(draw):
    position = draw(positions)
    parts = draw(st.sampled_from([PARTS[position], PARTS[position][:1], PARTS[position][1:]]))
    return position, {part: draw(st.sampled_from([*TEXTS[part], UNREADABLE])) for part in parts}


class Quiz(RuleBasedStateMachine):
    def __init__(self, room, clock):
        super().__init__()
        self.room, self.clock, self.school = room, clock, room.school
        self.teacher = (room.school, room.teacher)
        self.students = [room.student(), room.student()]
        self.sat = defaultdict(list)
        self.terms = {}
        self.acknowledged = defaultdict(list)
        self.extra = {"all": 0, 0: 0, 1: 0}
        self.items = {n: {"points": n, "tolerance": "0.005", "dropped": False} for n in PARTS}

    @initialize(
        rules=st.fixed_dictionaries(
            {
                "feedback": st.sampled_from(["instant", "after-close"]),
                "follow_through": st.booleans(),
                "counting": st.sampled_from(["best", "last", "mean"]),
                "time_limit_s": st.sampled_from([None, 1800]),
                "try_cost": st.sampled_from([0.25, 0]),
                "hint_cost": st.sampled_from([0.125, 0]),
                "late_penalty": st.sampled_from([0.5, 0]),
            }
        ),
        first_work=st.lists(typings(), min_size=3, max_size=5),
    )
    def set_quiz(self, rules, first_work):
        self.rules, self.due_at = rules, self.clock.later(minutes=20)
        items = [MOMENTUM | {"id": "1"}, BOUND | {"id": "2", "points": 2}]
        dates = {"due_at": self.due_at, "closes_at": self.clock.later(hours=2)}
        self.quiz = self.room.quiz(items, hints=True, attempts=2, **dates, **rules)
        self.start(0)
        self.start(1)
        self.submit(0, first_work)
        self.send_from_a_browser(1, first_work[0], delay_s=0, is_draft=True)

    def due_for(self, who):
        return self.due_at + timedelta(minutes=self.extra["all"] + self.extra[who])

    def present_terms(self, who):
        items = {n: item for n, item in self.items.items() if not item["dropped"]}
        return Terms(dict(self.rules), self.due_for(who), items)

    def each_terms(self):
        return [(who, self.terms[each.id]) for who, sat in self.sat.items() for each in sat]

    @rule(who=students)
    def start(self, who):
        with suppress(Refused):
            attempt = self.room.start(self.quiz, self.students[who])
            if attempt.id not in self.terms:
                self.sat[who].append(attempt)
                self.terms[attempt.id] = self.present_terms(who)

    @rule(who=students, typings=st.lists(typings(), min_size=1, max_size=4))
    def submit(self, who, typings):
        attempt = self.sat[who][-1]
        for position, answers in typings:
            self.clock.advance(seconds=1)
            with suppress(Refused, NotFound):
                self.room.submit(attempt, position, **answers)
                self.acknowledged[attempt.id].append(answers)

    @rule(who=students, typing=typings(), delay_s=st.sampled_from([0, 600]), is_draft=st.booleans())
    def send_from_a_browser(self, who, typing, delay_s, is_draft):
        self.clock.advance(seconds=1)
        attempt, (position, answers) = self.sat[who][-1], typing
        sequence = int(self.clock.later(seconds=-delay_s).timestamp() * 1000)
        if position not in self.terms[attempt.id].items:
            return
        if is_draft:
            type_in(self.room, attempt, position, sequence, **answers)
            return
        with suppress(Refused):
            typed = answering.Answers(answers=answers, sequence=sequence)
            answering.submit(self.school, SERVER, attempt.id, position, typed)
            self.acknowledged[attempt.id].append(answers)

    @rule(who=students, position=positions, seen=st.integers(0, 1))
    def hint(self, who, position, seen):
        with suppress(Refused, NotFound):
            answering.reveal_hint(self.school, SERVER, self.sat[who][-1].id, position, seen)

    @rule(who=students)
    def finish(self, who):
        finishing.finish(self.school, SERVER, self.sat[who][-1].id)

    @rule(who=students, typing=typings())
    def try_again(self, who, typing):
        self.finish(who)
        self.start(who)
        self.submit(who, [typing])

    @rule(span=st.sampled_from([21, 31, 5, 70]), sweeps=st.booleans())
    def wait(self, span, sweeps):
        self.clock.advance(minutes=span)
        if sweeps:
            finishing.close_overdue(self.school)

    @rule(whom=st.sampled_from(["all", 0, 1]), span=minutes)
    def extend(self, whom, span):
        if whom == "all":
            extra = extending.ExtraTime(extra_time_s=60 * span)
            extending.extend_everyone(*self.teacher, self.quiz.id, extra)
        else:
            student_id, extension = (
                self.students[whom].student_id,
                Extension(extra_time_s=60 * span),
            )
            extending.extend(*self.teacher, self.quiz.id, student_id, extension)
        self.extra[whom] = span
        for who, terms in self.each_terms():
            terms.due_at = max(terms.due_at, self.due_for(who))

    @rule(who=students, position=positions, share=st.sampled_from([1, 0.5, 0, None]))
    def override(self, who, position, share):
        attempt, part = self.sat[who][0], PARTS[position][1]
        terms, place = self.terms[attempt.id], (*self.teacher, attempt.id, position, part)
        if share is not None:
            points = share * terms.items[position]["points"] / 2
            overriding.set_mark(*place, overriding.Override(points=points, reason="Seen."))
            terms.overrides[part] = share
        elif terms.overrides.pop(part, None) is not None:
            overriding.lift(*place)

    @precondition(lambda self: self.clock.now > self.due_at)
    @rule()
    def accept_leftovers(self):
        for left in leftovers.in_quiz(*self.teacher, self.quiz.id)[:1]:
            typed = KEYS[left.part] if left.typed == UNREADABLE else left.typed
            given = leftovers.Acceptance(late=left.late, typed=typed)
            leftovers.accept(*self.teacher, left.attempt, left.position, left.part, given)

    @rule(
        change=st.sampled_from(
            [{"counting": "mean"}, {"counting": "last"}, {"try_cost": 0.5}, {"late_penalty": 1}]
        )
    )
    def edit_quiz(self, change):
        edit(self.room, get_quiz(*self.teacher, self.quiz.id), **change)
        self.rules |= change

    @rule(
        position=positions,
        points=st.sampled_from([1, 3]),
        tolerance=st.sampled_from(["0.05", "0.005"]),
        dropped=st.booleans(),
    )
    def regrade(self, position, points, tolerance, dropped):
        item = {"points": points, "tolerance": tolerance, "dropped": dropped and position == 2}
        asked = item | {"tolerance": {"mode": "relative", "amount": tolerance}}
        amendment = regrading.Amendment(items={str(position): asked})
        foreseen = forecast.preview(*self.teacher, self.quiz.id, amendment).changes
        before = self.stored_scores()
        regrading.regrade(*self.teacher, self.quiz.id, amendment)
        moved = {id: marks for id, marks in self.stored_scores().items() if marks != before[id]}
        assert {change.attempt: (change.score, change.max_score) for change in foreseen} == moved
        self.items[position] = item
        for who, terms in self.each_terms():
            terms.rules, terms.due_at = dict(self.rules), self.due_for(who)
            # An attempt that began while an item was dropped never had it.
            terms.items = {n: self.items[n] for n in terms.items}

    def stored_scores(self):
        return {sat[-1].id: stored_score(self.room, sat[-1]) for sat in self.sat.values()}

    @invariant()
    def scores_match_the_log(self):
        for sat in self.sat.values():
            marks = [self.checked_marks(attempt.id) for attempt in sat]
            score, most = stored_score(self.room, sat[-1])
            assert score / most == pytest.approx(counted(self.rules["counting"], marks))

    def checked_marks(self, attempt_id):
        logged = select(tables.submissions).filter_by(attempt_id=attempt_id).order_by("id")
        with self.school.database.read() as connection:
            attempt = attempts.find(connection, attempt_id)
            assert attempt.progress == log.replay(connection, attempt)
            rows = connection.execute(logged).all()
        by_students = [json.loads(row.answers) for row in rows if row.source == "student"]
        assert by_students == self.acknowledged[attempt_id]
        marks = marks_of(rows, self.terms[attempt_id])
        assert (attempt.score, attempt.max_score) == pytest.approx(marks)
        return marks


def test_every_stored_score_is_the_one_that_the_log_gives(room, clock):
    quick = settings(
        max_examples=20, stateful_step_count=30, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(lambda: Quiz(room, clock), settings=quick)
