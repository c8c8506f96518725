"""Numbers, losses and paths in plain text, for labels and text alternatives."""

from collections.abc import Sequence
from itertools import pairwise

from problems.paths import RULES, Loss, Optimizer, Point

SYMBOLS = {"eta": "η", "beta": "β", "beta1": "β₁", "beta2": "β₂", "epsilon": "ε"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# A weight this close to the minimum, as a share of where it began, looks to be on it.
_UNSEEN = 0.02


def number(value: float, digits: int = 6) -> str:
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    if power and 0 < int(power) < 6:
        mantissa, power = f"{float(f'{mantissa}e{power}'):.0f}", ""
    mantissa = mantissa.replace("-", "−").replace("inf", "∞")
    return f"{mantissa}×{power_of_ten(int(power))}" if power else mantissa


def power_of_ten(power: int) -> str:
    return f"{10.0**power:g}" if abs(power) <= 3 else f"10{str(power).translate(_SUPERSCRIPTS)}"


def point(values: Sequence[float], digits: int = 6) -> str:
    entries = ", ".join(number(value, digits) for value in values)
    return entries if len(values) == 1 else f"({entries})"


def subscripted(letter: str, count: int) -> list[str]:
    """The names of a vector's entries, or the letter alone for a number."""
    if count == 1:
        return [letter]
    return [letter + str(index + 1).translate(_SUBSCRIPTS) for index in range(count)]


def loss(bowl: Loss) -> str:
    names = subscripted("w", len(bowl.a))
    terms = [(a, f"{name}²") for a, name in zip(bowl.a, names, strict=True)]
    terms.insert(1, (bowl.cross, "w₁w₂"))
    terms += zip(bowl.linear, names, strict=False)
    terms.append((bowl.constant, ""))
    text = "".join(
        f" {'−' if size < 0 else '+'} {'' if abs(size) == 1 and name else number(abs(size))}{name}"
        for size, name in terms
        if size
    )
    return f"L ={text.removeprefix(' +')}"


def optimizer(settings: Optimizer) -> str:
    rule = RULES[settings.rule]
    values = {name: getattr(settings, name) for name in rule.settings}
    if not settings.epsilon:
        values.pop("epsilon", None)
    return ", ".join([rule.name, *(f"{SYMBOLS[name]} = {number(values[name])}" for name in values)])


def scene(bowl: Loss, start: Sequence[float], optimizers: Sequence[Optimizer], steps: int) -> str:
    picture = "The graph" if len(bowl.a) == 1 else "Contours"
    return f"{picture} of {race(bowl, start, optimizers, steps)}."


def race(bowl: Loss, start: Sequence[float], optimizers: Sequence[Optimizer], steps: int) -> str:
    if not optimizers:
        return f"{loss(bowl)}, with the starting point {point(start)}" if start else loss(bowl)
    length = "1 step" if steps == 1 else f"{steps} steps"
    return (
        f"{loss(bowl)}, over {length} from {point(start)}: {'; '.join(map(optimizer, optimizers))}"
    )


def shape(path: Sequence[Point]) -> str:
    """What a reader could see of a path to a minimum at the origin, and no more."""
    names = subscripted("w", len(path[0]))
    first = " and ".join(
        f"{name} by {number(abs(after - before), 2)}"
        for name, before, after in zip(names, path[0], path[1], strict=True)
    )
    axes = "; ".join(map(_swings, names, zip(*path, strict=True)))
    end = point([round(value, 2) for value in path[-1]], 2)
    return f"Its first step moves {first}. Then {axes}. It ends near {end}."


def _swings(name: str, values: Sequence[float]) -> str:
    began, ended = abs(values[0]), max(map(abs, values[-2:]))
    seen = [value for value in values if abs(value) > _UNSEEN * began]
    crossings = sum(before * after < 0 for before, after in pairwise(seen))
    if not crossings:
        return f"{name} heads for zero without passing it"
    if crossings == 1:
        return f"{name} overshoots zero once"
    trend = "shrink" if ended < 0.99 * began else "grow" if ended > 1.01 * began else "stay level"
    return f"{name} changes sign {crossings} times, in swings that {trend}"
