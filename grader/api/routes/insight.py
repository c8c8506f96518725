"""What a class's work on a quiz shows."""

from grader.api.calls import Calls
from grader.api.paging import Page, Paging, numbered_page
from grader.classroom.access import Actor
from grader.classroom.reports import insight
from grader.classroom.reports.insight import AnswerSearch, Insight, Scope
from grader.classroom.reports.misconceptions import WrongAnswer
from grader.serving.site import school

blueprint = Calls("Insight", __name__)


class AnswersQuery(Paging, AnswerSearch):
    pass


@blueprint.call("GET", "/quizzes/<int:quiz_id>/insight")
def get_insight(actor: Actor, quiz_id: int, query: Scope) -> Insight:
    """Read the spread of scores, the items' statistics and the misconception report

    Scores are shares of the maximum, and `bands` counts the students in each tenth. An item's
    `difficulty` is the mean share of its points earned on first attempts. Its `discrimination` is
    the correlation of that share with the share earned on the other items. A misconception was
    shown by `students` of the `out_of` who answered a part on which it could show.
    """
    return insight.of_quiz(school(), actor, quiz_id, query)


@blueprint.call("GET", "/quizzes/<int:quiz_id>/wrong-answers")
def list_wrong_answers(actor: Actor, quiz_id: int, query: AnswersQuery) -> Page[WrongAnswer]:
    """List the students behind a misconception, or the wrong answers that matched none"""
    _, answers = insight.wrong_answers(school(), actor, quiz_id, query)
    return numbered_page(answers, query)
