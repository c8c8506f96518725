from problems.authoring import (
    POSITIVE,
    Parameter,
    Worksheet,
    cases,
    family,
    largest,
    smallest,
    vector,
)
from problems.families.common import DESCENT_RULE, spaced
from problems.families.descent import ask_kappa, ask_threshold
from problems.figures import specs

# What is predicted, and each feature with its unit.
STORIES = {
    "delivery": ("how long a delivery takes", ("distance", "km"), ("congestion", "points")),
    "housing": ("a flat's rent", ("building age", "years"), ("distance to a station", "km")),
    "harvest": ("a field's yield", ("rainfall", "cm"), ("temperature", "°C")),
    "cycling": ("a cyclist's speed", ("wind speed", "km/h"), ("slope", "degrees")),
    "exams": ("a student's mark", ("weekly study", "hours"), ("absence", "days")),
}
STORY = Parameter("story", "", "What the model predicts", choices=tuple(STORIES))
SD = Parameter("sd", r"\sigma", "The two features' standard deviations", POSITIVE)
NARROW = [0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.75, 0.8, 1.2, 1.5, 2, 2.5]
WIDE = [1.5, 2.5, 3.5, 4.5, *spaced(2, 12), 15, 16, 20]


@family(
    "feature-scale",
    title="Where a ravine comes from",
    topic="curvature",
    summary="Find the curvatures that two features of different spread give a linear model.",
    cases=cases(story=STORIES, steep=["first", "second"]),
    order=40,
)
def feature_scale(sheet: Worksheet) -> None:
    target, (first, first_unit), (second, second_unit) = STORIES[sheet.option(STORY)]
    spreads = [sheet.random(WIDE), sheet.random(NARROW)]
    sd = sheet.given(SD, vector(*spreads[:: 1 if sheet.case["steep"] == "first" else -1]))
    sheet.prefer(largest(sd) >= 2 * smallest(sd))
    sheet.prompt(
        f"A linear model predicts {target}, $y$, from two features. Both are centred on 0, and "
        "they are uncorrelated.",
        "| Feature | Standard deviation |\n|---|---|\n"
        f"| $x_1$: {first} | ${sd[0]}$ {first_unit} |\n"
        f"| $x_2$: {second} | ${sd[1]}$ {second_unit} |",
        "It is fitted to the mean squared error by gradient descent, with gradient $g$:",
        r"$$L = \text{mean}\left[(y - w_1 x_1 - w_2 x_2)^2\right]$$",
        DESCENT_RULE,
    )

    tied = len(set(sheet.pinned_numbers(SD))) == 1
    steep = sheet.choose(
        "steep",
        "Along which feature's weight is the loss steeper?",
        answer=None if tied else sheet.case["steep"],
        hint="Nudge each weight by the same amount: which changes the predictions more?",
    )
    for index, (option_id, name) in enumerate([("first", first), ("second", second)]):
        because = "The wider feature moves the predictions more for the same change in its weight."
        option = steep.option(option_id, name.capitalize(), sd[index] > sd[1 - index], because)
        if not tied:
            option.mistake(
                "narrow-feature",
                "took the feature with the narrow range to be the steep one",
                "The curvature grows with the mean of x².",
            )
    if tied:
        steep.option("neither", "Neither", True, "The two features have the same spread.")

    says = r"Twice differentiating $L$ gives $2\,\text{mean}\,x^2$, and that mean is the variance"
    curvature = sheet.step("curvature", r"\lambda", 2 * sd**2, says)
    curvature.mistake(
        "sd-not-squared", 2 * sd, "left the standard deviation unsquared", "The mean of x² is σ²."
    )
    curvature.mistake(
        "half-loss",
        sd**2,
        "left out the factor 2",
        "That suits a loss with a ½ in front, not this one.",
    )
    ask_kappa(sheet, largest(curvature), smallest(curvature))
    ask_threshold(sheet, largest(curvature), smallest(curvature))
    sheet.say(r"Dividing each feature by its standard deviation would make $\kappa = 1$.")
    sheet.solution_figure(lambda n: specs.contours(specs.Loss(n.point(sd**2))))
