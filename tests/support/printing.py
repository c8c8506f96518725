"""Shortcuts for papers."""

from grader.classroom.papers import making, marks, stored
from grader.classroom.papers.making import Recipients
from grader.classroom.papers.marks import Marks


def make_papers(room, quiz, **recipients):
    made = making.make(room.school, room.teacher, quiz.id, Recipients(**recipients))
    return stored.one_set(room.school, room.teacher, quiz.id, made.id)[1]


def items_on(room, paper):
    [(_, printed)] = stored.contents(room.school, [paper])
    return [each.item for each in printed]


def mark_paper(room, quiz, paper, *points):
    return marks.enter(room.school, room.teacher, quiz.id, paper.id, Marks(points=points))
