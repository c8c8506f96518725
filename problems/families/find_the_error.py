from problems.authoring import (
    Family,
    Numbers,
    Parameter,
    Step,
    Term,
    Worksheet,
    family,
    joined,
    late,
)
from problems.errors import ParameterError
from problems.families.adam_step import adam_step
from problems.families.bias_correction import bias_correction
from problems.families.momentum_step import momentum_step
from problems.families.rmsprop_equality import rmsprop_equality
from problems.families.stability_bound import stability_bound

# Each source, the case of it that is used, and two mistakes for each of its last three lines.
SOURCES: dict[Family, tuple[dict[str, object], list[list[str]]]] = {
    stability_bound: (
        {"weights": 2},
        [
            ["coefficient-as-curvature"] * 2,
            ["one-over-curvature", "shallow-axis"],
            ["kappa-inverted"] * 2,
        ],
    ),
    momentum_step: (
        {"convention": "unscaled", "size": None},
        [
            ["averaged-convention", "history-dropped"],
            ["old-velocity", "eta-missed"],
            ["step-added"] * 2,
        ],
    ),
    rmsprop_equality: (
        {"start": "any", "equal": "no"},
        [["no-square"] * 2, ["decay-swapped"] * 2, ["no-root", "old-average"]],
    ),
    bias_correction: (
        {"first_step": False},
        [
            ["power-alone", "t-one-less"],
            ["power-of-complement", "t-one-more"],
            ["ratio-inverted"] * 2,
        ],
    ),
    adam_step: (
        {"first_step": False},
        [
            ["power-left-out", "betas-swapped"],
            ["correction-multiplied", "power-left-out"],
            ["no-root", "raw-gradient"],
        ],
    ),
}
CASES = [
    {"source": source.id, "line": line, "mistake": mistake_id, **case}
    for source, (case, lines) in SOURCES.items()
    for line, mistakes in enumerate(lines, 1)
    for mistake_id in mistakes
]
BY_ID = {source.id: source for source in SOURCES}
SOURCE = Parameter("source", "", "The family whose solution is shown", choices=tuple(BY_ID))
LINE = Parameter("line", "", "The line that goes wrong", choices=("1", "2", "3"))
MISTAKE = Parameter(
    "mistake",
    "",
    "The mistake made there",
    choices=tuple(sorted({str(c["mistake"]) for c in CASES})),
)


@family(
    "find-the-error",
    title="Find the error",
    topic="adam",
    summary="Check a worked solution: find the first wrong line, and put it right.",
    cases=CASES,
    order=80,
)
def find_the_error(sheet: Worksheet) -> None:
    source, number, mistake_id = (
        BY_ID[sheet.option(SOURCE)],
        int(sheet.option(LINE)),
        sheet.option(MISTAKE),
    )
    task, steps = sheet.borrow(source.solve)
    sound, lines = steps[:-3], steps[-3:]
    right = lines[number - 1]
    if mistake_id not in right.mistakes:
        raise ParameterError(f"mistake must be one that is made on line {number} of {source.id}.")
    wrong = right.mistakes[mistake_id]

    written: dict[Step, Term] = {}
    working = []
    for index, line in enumerate(lines, 1):
        formula = line.using(written, mistake_id if line is right else None)
        written[line] = shown = sheet.let(f"shown {line.id}", line.label, formula)
        working.append(f"{index}. {line.says}: {as_written(shown)}")
        sheet.assume(abs(shown) < 10**9)
    for step in steps:
        step.mistakes.clear()
    sheet.assume(abs(wrong[0] - right[0]) > abs(right[0]) / 50)
    if right.start is not None:  # the part cannot ask for more digits without giving its line away
        sheet.prefer(abs(right - right.start) > abs(right) / 10)
    found = (
        f"They rightly find {joined([f'${step:eq}$' for step in sound])}, and go on:"
        if sound
        else ""
    )
    sheet.prompt(
        *task,
        f"A student's working has one mistake, and its later lines follow from it. {found}".strip(),
        "\n".join(working),
    )

    question = sheet.choose(
        "line",
        "Which is the first wrong line?",
        hint="Work each line out yourself from the printed rule, and compare.",
        shuffle=False,
    )
    summary, advice, _ = sheet.wordings[mistake_id]
    for index in (1, 2, 3):
        because = f"In line {number} the student {summary}. {advice}"
        option = question.option(str(index), f"Line {index}", index == number, because)
        if index > number:
            option.mistake(
                "later-line",
                "blamed a line that is sound in itself",
                "A line can be worked rightly from a wrong value.",
            )
    value = sheet.ask(
        "value",
        "",
        right.formula,
        f"Line {number} should give ${right.label}$ as",
        question="What value should that line give?",
    )
    value.mistake(mistake_id, wrong)
    value.hinted = False


def as_written(line: Step) -> str:
    """The line with its numbers and its value, but not the formula, which would show the slip."""

    def write(numbers: Numbers) -> str:
        working = numbers.substituted(line.formula)
        if working == numbers.show(line):
            return f"${line.label}{numbers.equation(line)}$"
        return f"${line.label} = {working}$ ${{}}{numbers.equation(line)}$"

    return late(write)
