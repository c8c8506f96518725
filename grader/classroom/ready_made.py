"""Settings and written questions that a teacher can start from."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Preset:
    title: str
    summary: str
    rules: dict[str, Any]  # fields of a plan


_PLAIN: dict[str, Any] = {
    "feedback": "instant",
    "tries": 3,
    "try_cost": 0,
    "hints": False,
    "hint_cost": 0,
    "attempts": 1,
    "counting": "best",
    "follow_through": True,
    "shuffle": False,
    "time_limit_s": None,
    "closes_public_pages": False,
    "mastery_streak": None,
}

PRESETS = {
    "homework": Preset(
        "Homework",
        "Feedback at once, 3 tries a part, hints, and the best of 3 attempts.",
        _PLAIN | {"hints": True, "hint_cost": 0.1, "attempts": 3},
    ),
    "exam": Preset(
        "Exam",
        "One attempt of 60 minutes, shuffled, with no marks until it closes.",
        _PLAIN
        | {
            "feedback": "after-close",
            "shuffle": True,
            "time_limit_s": 3600,
            "closes_public_pages": True,
        },
    ),
    "mastery": Preset(
        "Mastery homework",
        "Fresh numbers until each family has been answered right 3 times in a row.",
        _PLAIN | {"mastery_streak": 3},
    ),
}


@dataclass(frozen=True)
class WrittenQuestion:
    title: str
    prompt: str
    model_answer: str


WRITTEN_QUESTIONS = {
    "condition-number": WrittenQuestion(
        "Why does a ravine make descent slow?",
        r"A loss has a large condition number $\kappa$. Explain why gradient descent is slow on "
        "it, whatever learning rate you choose.",
        r"Each step multiplies an axis by $1 - \eta\lambda$. The steep axis shrinks only if "
        r"$\eta < 2/\lambda_{\max}$, and the same $\eta$ has to serve the shallow axis. There the "
        r"multiplier is then above $1 - 2/\kappa$, which is nearly 1, so the number of steps "
        r"needed grows in proportion to $\kappa$.",
    ),
    "momentum": WrittenQuestion(
        "Why is momentum not just a larger learning rate?",
        "Why is momentum not just a larger learning rate? Say what each does along the floor of a "
        "ravine, and across it.",
        "A larger rate lengthens the step on every axis alike, so the steep axis diverges long "
        "before the shallow one moves fast. Momentum sums past gradients. Along the floor they "
        r"agree, and the step builds towards $1/(1 - \beta)$ times the plain one. Across the "
        "ravine they keep changing sign and largely cancel. It speeds up only the directions in "
        "which the gradient is consistent.",
    ),
    "rmsprop": WrittenQuestion(
        "When are RMSProp's steps equal?",
        "One gradient is 100 times another, yet RMSProp's first step is the same size on both "
        "axes. Explain why, and say what has to be true for that to hold exactly.",
        r"From $E = 0$, the first update gives $E' = (1 - \beta_2)g^2$, so the step is "
        r"$\eta g/\sqrt{E'}$, of size $\eta/\sqrt{1 - \beta_2}$: the size of $g$ cancels. That is "
        r"exact only if $\varepsilon = 0$, and $E$ starts at 0 or in the ratio of the squared "
        "gradients.",
    ),
    "bias-correction": WrittenQuestion(
        "Why does Adam correct both averages?",
        r"Adam divides $m$ by $1 - \beta_1^t$ and $v$ by $1 - \beta_2^t$. Why is a correction "
        "needed, and why do the two not cancel?",
        r"Both averages start at 0, so after $t$ steps their weights add up to $1 - \beta^t$, not "
        r"1, and both are too small. They forget at different rates, and $v$ is under a square "
        r"root, so the uncorrected step is off by $(1 - \beta_1^t)/\sqrt{1 - \beta_2^t}$. With "
        r"$\beta_1 = 0.9$ and $\beta_2 = 0.999$ the first step would be about 3.16 times too "
        "large.",
    ),
}
