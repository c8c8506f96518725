"""The outcome of marking one answer."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["correct", "incorrect", "invalid"]

CORRECT = "Correct."
INCORRECT = "Not correct."


class Marked(Struct, frozen=True):
    verdict: Verdict
    message: str  # plain text for the student
    mistake: str | None = None  # the id of the listed mistake that the answer matches
    follow_through: bool = False  # correct only given the student's own earlier answers
    identity: str = ""  # equal for equal values, however typed; empty if invalid
