"""Reading a score file back."""

import csv
import io

from grader.exchange.scores import files


def content(room, layout, **selection):
    choice = files.FileChoice(layout=layout, **selection)
    return b"".join(
        files.score_file(room.school, room.teacher, room.course_id, choice, "csv").chunks
    )


def table(room, layout, **selection):
    text = content(room, layout, **selection).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text)))
