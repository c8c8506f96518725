"""Which of a course's students an address asks for."""

from flask import request

from grader.classroom.people.directory import Search


def student_search() -> Search:
    return Search(
        text=request.args.get("q", "")[:200],
        section=request.args.get("section", ""),
        withdrawn=request.args.get("status") == "withdrawn",
    )
