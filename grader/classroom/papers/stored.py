"""Finding sets of papers, and reading them as they were printed."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from grader.classroom import quizzes
from grader.classroom.access import Actor, Need
from grader.classroom.attempts import decode_item
from grader.classroom.errors import NotFound
from grader.classroom.school import School
from grader.storage.tables.papers import paper_items, paper_sets, papers
from grader.storage.tables.quizzes import attempts
from problems.item import Item


@dataclass(frozen=True)
class PaperSet:
    id: int
    title: str
    section: str | None
    made_at: datetime
    papers: int
    marked: int


@dataclass(frozen=True)
class Paper:
    """Its student is named as on the page, whatever the roster says now."""

    id: int
    set_id: int
    student_id: int
    external_id: str
    name: str
    section: str | None
    attempt_id: int | None  # once it is marked
    score: float | None
    max_score: float | None


class Printed(NamedTuple):
    entry: str
    points: float
    item: Item


_SETS = (
    select(paper_sets.c.id, paper_sets.c.title, paper_sets.c.section, paper_sets.c.made_at)
    .add_columns(func.count(papers.c.id), func.count(papers.c.attempt_id))
    .outerjoin(papers)
    .group_by(paper_sets.c.id)
    .order_by(paper_sets.c.id)
)
_PAPERS = (
    select(papers, attempts.c.score, attempts.c.max_score)
    .select_from(papers.join(paper_sets).outerjoin(attempts, attempts.c.id == papers.c.attempt_id))
    .order_by(papers.c.id)
)


def sets(school: School, actor: Actor, quiz_id: int) -> list[PaperSet]:
    quizzes.get(school, actor, quiz_id)
    with school.database.read() as connection:
        rows = connection.execute(_SETS.where(paper_sets.c.quiz_id == quiz_id))
        return [PaperSet(*row) for row in rows]


def one_set(
    school: School, actor: Actor, quiz_id: int, set_id: int, need: Need = Need.VIEW
) -> tuple[PaperSet, list[Paper]]:
    """Its papers come in the order in which they are printed."""
    quizzes.get(school, actor, quiz_id, need)
    wanted = (paper_sets.c.quiz_id == quiz_id, paper_sets.c.id == set_id)
    with school.database.read() as connection:
        if row := connection.execute(_SETS.where(*wanted)).first():
            rows = connection.execute(_PAPERS.where(*wanted))
            return PaperSet(*row), [Paper(*each) for each in rows]
    raise NotFound("set of papers")


def one_paper(
    school: School, actor: Actor, quiz_id: int, paper_id: int, need: Need = Need.VIEW
) -> Paper:
    quizzes.get(school, actor, quiz_id, need)
    wanted = _PAPERS.where(paper_sets.c.quiz_id == quiz_id, papers.c.id == paper_id)
    with school.database.read() as connection:
        if row := connection.execute(wanted).first():
            return Paper(*row)
    raise NotFound("paper")


def contents(school: School, chosen: Sequence[Paper]) -> list[tuple[Paper, list[Printed]]]:
    """The items hold their keys. Whoever has the papers has been allowed to see those."""
    rows = (
        select(paper_items)
        .where(paper_items.c.paper_id.in_([paper.id for paper in chosen]))
        .order_by(paper_items.c.position)
    )
    found = defaultdict(list)
    with school.database.read() as connection:
        for row in connection.execute(rows):
            found[row.paper_id].append(Printed(row.entry, row.points, decode_item(row.item)))
    return [(paper, found[paper.id]) for paper in chosen if paper.id in found]


def holders(connection: Connection, quiz_id: int) -> set[int]:
    """The ids of the students who have a paper."""
    theirs = select(papers.c.student_id).join(paper_sets).where(paper_sets.c.quiz_id == quiz_id)
    return set(connection.scalars(theirs))
