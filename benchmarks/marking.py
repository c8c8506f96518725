"""The marker beside SymPy, on answers that neither has seen: ``python -m benchmarks.marking``.

Every key and answer is new and is marked once, so no cache of results helps either side. Beside
`check`, SymPy parses the key as well; beside `mark`, its key is made before the clock starts. The
sides take turns on short batches, timed in CPU, and must agree on every verdict.

SymPy is timed twice: bare, which is its fastest but cannot read ``2^3`` or ``2(1+x)``, and with the
transformations that those need. The answers are in Python's syntax, so that both can read them.
"""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import sympy
from sympy.parsing import sympy_parser

from grader.marking import check, mark, parse_formula
from grader.marking.points import COUNT
from problems.item import Item, Mistake, Part, Variable

ROUNDS = 15
RANGES = {"eta": (0.1, 1.0), "beta": (0.3, 0.9), "g": (1.0, 4.0)}
NAMESPACE = {**vars(sympy), **{name: sympy.Symbol(name) for name in RANGES}}
BARE = sympy_parser.standard_transformations
FOR_STUDENTS = (*BARE, sympy_parser.convert_xor, sympy_parser.implicit_multiplication)
EXPRESSIONS = (
    ("{a}*eta*g/(1 - beta)", "eta*g*{b}/(1-beta)"),
    ("g*(1 + beta + {a}*beta**2)", "g + beta*g + {b}*beta**2*g"),
    ("sqrt({a})*eta", "eta*sqrt({b})"),
    ("1 + {a}*beta**g", "{b}*beta**g+1"),
)


class Case(NamedTuple):
    kind: str
    key: str
    typed: str


Maker = Callable[[random.Random, bool], Case]
Marker = Callable[[], bool]


def decimal(rng: random.Random, right: bool) -> Case:
    key = Fraction(rng.randrange(1, 10**6), rng.randrange(1, 10**4))
    return Case("number", str(key), f"{float(key) * (1 if right else 1.7):.6g}")


def fraction(rng: random.Random, right: bool) -> Case:
    top, bottom = rng.randrange(1, 10**6), rng.randrange(1, 10**4)
    return Case("number", f"{top}/{bottom}", f"{top * (2 if right else 3)}/{bottom * 2}")


def arithmetic(rng: random.Random, right: bool) -> Case:
    beta, scale = f"0.{rng.randrange(10**4, 10**5)}", rng.randrange(2, 10**4)
    key = 2 * (1 - Fraction(beta) ** 3) / scale
    return Case("number", str(key), f"{2 if right else 3}*(1-{beta}**3)/{scale}")


def step(rng: random.Random, right: bool) -> Case:
    beta, eta = (f"0.{rng.randrange(10**4, 10**5)}" for _ in range(2))
    v, g = rng.randrange(100, 10**4), rng.randrange(2, 10)
    key = Fraction(beta) * v - Fraction(eta) * g
    return Case("number", str(key), f"{beta}*{v if right else 2 * v} - {eta}*{g}")


def root(rng: random.Random, right: bool) -> Case:
    eta, square = rng.randrange(1, 10**4), rng.randrange(2, 10**4)
    key = f"{eta / square**0.5:.15f}"
    return Case("number", key, f"{eta * (1 if right else 2)}/sqrt({square})")


def expression(rng: random.Random, right: bool) -> Case:
    key, typed = rng.choice(EXPRESSIONS)
    a = rng.uniform(2, 9)
    b = a if right else 2 * a
    return Case("expression", key.format(a=f"{a:.5f}"), typed.format(b=f"{b:.5f}"))


def through_check(case: Case) -> Marker:
    return lambda: check(case.kind, case.key, case.typed, RANGES).verdict == "correct"


def through_mark(case: Case) -> Marker:
    """With three listed mistakes, which a wrong answer is compared with and SymPy is spared."""
    scales = (5, 7, 11)
    wrong: list[dict[str, Any]]
    if case.kind == "number":
        wrong = [{"value": (str(Fraction(case.key) * scale),)} for scale in scales]
        fields: dict[str, Any] = {"kind": "number", "value": (case.key,)}
    else:
        formula = parse_formula(case.key, RANGES)
        wrong = [{"formula": ("*", str(scale), formula)} for scale in scales]
        variables = tuple(Variable(name, *bounds) for name, bounds in RANGES.items())
        fields = {"kind": "expression", "formula": formula, "variables": variables}
    mistakes = tuple(Mistake(id="scaled", summary="", message="", **each) for each in wrong)
    part = Part(id="answer", mistakes=mistakes, **fields)
    item = Item(family="", title="", params={}, prompt="", parts=(part,), solution=())
    return lambda: mark(item, part, case.typed, {}).verdict == "correct"


def through_sympy(syntax: tuple[Any, ...], parses_key: bool, case: Case) -> Marker:
    parse = partial(sympy_parser.parse_expr, global_dict=NAMESPACE, transformations=syntax)
    ready: Any = None if parses_key else parse(case.key)

    def marker() -> bool:
        answer, key = parse(case.typed), parse(case.key) if parses_key else ready
        if case.kind == "number":
            return _close(answer if answer.is_Number else answer.evalf(), key)
        return all(_close(answer.subs(point), key.subs(point)) for point in _POINTS)

    return marker


def _close(answer: Any, key: Any) -> bool:
    return bool(abs(answer - key) <= _SHARE * abs(key))


_RNG = random.Random(0)
_SHARE = sympy.Rational(5, 1000)
_POINTS = [
    {
        NAMESPACE[name]: sympy.Float(random.Random(f"{name}{index}").uniform(*bounds))
        for name, bounds in RANGES.items()
    }
    for index in range(COUNT)
]


def _timed(markers: Sequence[Marker]) -> tuple[float, list[bool]]:
    start = time.process_time()
    verdicts = [marker() for marker in markers]
    return (time.process_time() - start) / len(markers) * 1e6, verdicts


def median_times(maker: Maker, sides: Sequence[Callable[[Case], Marker]]) -> list[float]:
    """Each side's median microseconds, on answers of which half are right."""
    expected = [index % 2 == 0 for index in range(20 if maker is expression else 200)]
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(ROUNDS):
        for side, kept in zip(sides, times, strict=True):
            each, verdicts = _timed([side(maker(_RNG, right)) for right in expected])
            if verdicts != expected:
                raise SystemExit(f"{side} gave a wrong verdict on a {maker.__name__}.")
            kept.append(each)
    return list(map(statistics.median, times))


def main() -> None:
    print(f"{'answer':<12}{'through':<8}{'Ravine':>11}{'bare SymPy':>19}{'for students':>19}")
    for maker in (decimal, fraction, arithmetic, step, root, expression):
        for door, ours in (("check", through_check), ("mark", through_mark)):
            rivals = [partial(through_sympy, way, door == "check") for way in (BARE, FOR_STUDENTS)]
            ravine, *others = median_times(maker, [ours, *rivals])
            ratios = "".join(f"{other:>8.0f} µs{other / ravine:>7.1f}×" for other in others)
            print(f"{maker.__name__:<12}{door:<8}{ravine:>8.1f} µs{ratios}")


if __name__ == "__main__":
    main()
