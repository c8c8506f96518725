"""The three ways in which a learning rate decays, and the mistakes that are made on each."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from problems.authoring import (
    POSITIVE,
    SHARE,
    Numbers,
    Parameter,
    Term,
    Worksheet,
    ceil,
    floor,
    ln,
    whole,
)
from problems.families.common import spaced

GAMMA = Parameter("gamma", r"\gamma", "What each cut multiplies the rate by", SHARE)
EVERY = Parameter("every", "n", "The steps between cuts, in step decay", whole(1, 1000))
K = Parameter("k", "k", "How fast the rate falls, in inverse-time decay", POSITIVE)

Slip = tuple[str, Term, str, str]  # a mistake's id, formula, summary and advice


class Schedule(ABC):
    latex: str
    settings: tuple[Term, ...]
    note = ""
    times = spaced(3, 15)
    solve = "Find the time $t = x$ at which the rate would equal the bound"
    round_up = "The rate must be strictly below the bound, so take the next whole number"

    @abstractmethod
    def rate(self, eta: Term, t: Term) -> Term: ...

    @abstractmethod
    def rates(self, numbers: Numbers, eta: float, steps: range) -> list[float]:
        """In floats, for a figure."""

    @abstractmethod
    def crossing(self, eta: Term, bound: Term) -> Term:
        """After how many cuts the rate equals the bound, were a part of a cut possible."""

    @abstractmethod
    def mistakes(self, eta: Term, t: Term) -> list[Slip]: ...

    def step_after(self, cuts: Term) -> Term:
        """The first step whose rate has been cut so many times."""
        return cuts

    def _t_one_less(self, eta: Term, t: Term) -> Slip:
        advice = "Step 0 uses η itself, so put in t as it is given."
        return "t-one-less", self.rate(eta, t - 1), "used t − 1 in place of t", advice


class Exponential(Schedule):
    latex = r"\eta \gamma^t"

    def __init__(self, sheet: Worksheet) -> None:
        self.gamma = sheet.given(GAMMA, [0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95])
        self.settings = (self.gamma,)

    def rate(self, eta: Term, t: Term) -> Term:
        return eta * self.gamma**t

    def rates(self, numbers: Numbers, eta: float, steps: range) -> list[float]:
        gamma = numbers(self.gamma)
        return [eta * gamma**t for t in steps]

    def crossing(self, eta: Term, bound: Term) -> Term:
        return ln(bound / eta) / ln(self.gamma)

    def mistakes(self, eta: Term, t: Term) -> list[Slip]:
        advice = "Each step multiplies the rate by γ again."
        return [
            self._t_one_less(eta, t),
            ("cut-once", eta * self.gamma, "cut the rate only once", advice),
            ("eta-in-power", (eta * self.gamma) ** t, "raised η to the power too", advice),
        ]


class Stepped(Exponential):
    latex = r"\eta \gamma^{\lfloor t / n \rfloor}"
    note = r"The brackets $\lfloor \; \rfloor$ round down, so the rate is cut every $n$ steps. "
    times = spaced(6, 35)
    solve = r"Find how many cuts would bring the rate to the bound, $\eta\gamma^x = \eta_{\max}$"
    round_up = "To be strictly below it, take the next whole number of cuts, each $n$ steps apart"

    def __init__(self, sheet: Worksheet) -> None:
        self.gamma = sheet.given(GAMMA, [0.2, 0.25, 0.4, 0.5, 0.5, 0.6, 0.8])
        self.every = sheet.given(EVERY, [3, 4, 5, 6, 7, 8, 9, 10, 12])
        self.settings = self.gamma, self.every

    def rate(self, eta: Term, t: Term) -> Term:
        return eta * self.gamma ** floor(t / self.every)

    def rates(self, numbers: Numbers, eta: float, steps: range) -> list[float]:
        gamma, every = numbers(self.gamma), numbers(self.every)
        return [eta * gamma ** (t // every) for t in steps]

    def step_after(self, cuts: Term) -> Term:
        return self.every * cuts

    def mistakes(self, eta: Term, t: Term) -> list[Slip]:
        cuts, advice = t / self.every, "Count only the cuts that have been made: round t/n down."
        return [
            ("cuts-not-rounded", eta * self.gamma**cuts, "left t/n unrounded", advice),
            ("extra-cut", eta * self.gamma ** ceil(cuts), "rounded t/n up", advice),
            ("cut-every-step", eta * self.gamma**t, "cut the rate at every step", advice),
        ]


class InverseTime(Schedule):
    latex = r"\frac{\eta}{1 + k t}"

    def __init__(self, sheet: Worksheet) -> None:
        self.k = sheet.given(K, [0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75])
        self.settings = (self.k,)

    def rate(self, eta: Term, t: Term) -> Term:
        return eta / (1 + self.k * t)

    def rates(self, numbers: Numbers, eta: float, steps: range) -> list[float]:
        k = numbers(self.k)
        return [eta / (1 + k * t) for t in steps]

    def crossing(self, eta: Term, bound: Term) -> Term:
        return (eta / bound - 1) / self.k

    def mistakes(self, eta: Term, t: Term) -> list[Slip]:
        advice = "Multiply k by t, add 1, and divide η by the result."
        return [
            self._t_one_less(eta, t),
            ("one-dropped", eta / (self.k * t), "left out the 1", advice),
            ("added-first", eta / ((1 + self.k) * t), "added 1 to k before multiplying", advice),
        ]


SCHEDULES: dict[str, Callable[[Worksheet], Schedule]] = {
    "step": Stepped,
    "exponential": Exponential,
    "inverse-time": InverseTime,
}
