"""A question to start from."""

from grader.classroom.questions.definition import OwnQuestion

EXAMPLE = OwnQuestion.model_validate(
    {
        "title": "A clipped step",
        "prompt": (
            "A gradient larger than $c$ is scaled down to that size before the step:\n\n"
            "$$s = \\frac{c}{|g|}, \\qquad w' = w - \\eta s g$$\n\n"
            "Take one step from $w = {{w}}$, with $g = {{g}}$, $c = {{c}}$ and $\\eta = {{eta}}$."
        ),
        "variables": [
            {"name": "w", "values": "-4 to -1, 1 to 6"},
            {"name": "g", "values": "4 to 30"},
            {"name": "c", "values": "1.5 to 7 by 0.5"},
            {"name": "eta", "values": "0.05, 0.1, 0.2, 0.25"},
        ],
        "conditions": ["g > c"],
        "parts": [
            {
                "name": "s",
                "question": "What is the scale?",
                "formula": "c / abs(g)",
                "mistakes": [
                    {
                        "formula": "abs(g) / c",
                        "summary": "divided |g| by c",
                        "advice": "The scale is below 1.",
                    }
                ],
            },
            {
                "name": "w_new",
                "symbol": "w'",
                "question": "What is the new weight?",
                "formula": "w - eta * s * g",
                "mistakes": [
                    {
                        "formula": "w - eta * g",
                        "summary": "stepped with the whole gradient",
                        "advice": "Scale it first.",
                    }
                ],
            },
        ],
    }
)
