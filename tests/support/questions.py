"""A teacher's own questions, for tests."""

from grader.classroom.questions import editing
from grader.classroom.questions.definition import OwnQuestion

# With w = 3, a = 2 and eta = 0.1: g = 12 and w_new = 1.8. Without the 2, they are 6 and 2.4.
STEP = {
    "title": "One step",
    "prompt": r"The loss is $L = {{a}}w^2$. Step from $w = {{w}}$ with $\eta = {{eta}}$.",
    "variables": [
        {"name": "a", "values": "2 to 9"},
        {"name": "w", "values": "-9 to -2, 2 to 9"},
        {"name": "eta", "values": "0.01 to 0.04"},
    ],
    "parts": [
        {
            "name": "g",
            "question": "What is the gradient?",
            "formula": "2 a w",
            "mistakes": [{"formula": "a w", "summary": "dropped the 2", "advice": "Keep it."}],
        },
        {
            "name": "w_new",
            "question": "What is the new weight?",
            "formula": "w - eta*g",
            "mistakes": [{"formula": "w + eta*g", "summary": "added the step"}],
        },
    ],
}
PINS = {"a": "2", "w": "3", "eta": "0.1"}
CHOICE = {
    "title": "Which way?",
    "prompt": "Which way does gradient descent step?",
    "parts": [
        {
            "kind": "choice",
            "options": [
                {"text": "Against the gradient", "right": True, "feedback": "That is downhill."},
                {"text": "Along the gradient", "feedback": "That is uphill."},
                {"text": "At random"},
            ],
        }
    ],
}


def question(base=STEP, **changes):
    return OwnQuestion.model_validate(base | changes)


def asking(*formulas, x="2 to 40", **changes):
    """A question on x, with parts named p1, p2 and so on."""
    parts = [
        {"name": f"p{number}", "question": f"Part {number}?", "formula": formula}
        for number, formula in enumerate(formulas, start=1)
    ]
    base = {"title": "T", "prompt": "Work.", "variables": [{"name": "x", "values": x}]}
    return question(base | {"parts": parts}, **changes)


def write(room, base=STEP, **changes):
    return editing.create(room.school, room.teacher, room.course_id, question(base, **changes))
