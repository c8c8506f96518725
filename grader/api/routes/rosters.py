"""Uploading a class list."""

from dataclasses import dataclass

from pydantic import Field
from werkzeug.datastructures import FileStorage

from grader.api.calls import Calls
from grader.classroom import courses
from grader.classroom.access import Actor, Need
from grader.classroom.fields import Input
from grader.classroom.people import enrolling
from grader.exchange.rosters import layout, limits, rows
from grader.serving.site import school

blueprint = Calls("Students", __name__)


class RosterQuery(Input):
    sheet: str | None = Field(None, description="In a workbook that has several lists.")
    dry_run: bool = Field(False, description="Report what would happen, and change nothing.")


@dataclass(frozen=True)
class RosterOutcome:
    added: int
    updated: int
    unchanged: int
    unlisted: int
    skipped_rows: list[int]


@blueprint.call(
    "POST", "/courses/<int:course_id>/roster", max_bytes=2 * limits.MAX_FILE_BYTES, repeatable=True
)
def upload_roster(
    actor: Actor, course_id: int, query: RosterQuery, file: FileStorage
) -> RosterOutcome:
    """Add and update students from a file

    It is CSV, TSV, xlsx, xls or ods: a list of your own, or an LMS's export. Nobody is deleted;
    `unlisted` counts the students who are not in it. `skipped_rows` are not students, like
    Canvas's “Points Possible”. A file that is bad or ambiguous changes nothing.
    """
    courses.get(school(), actor, course_id, Need.EDIT)
    roster = rows.read(layout.only_list(layout.of_sheets(file.read()), query.sheet))
    apply = enrolling.preview if query.dry_run else enrolling.enrol
    outcome = apply(school(), actor, course_id, roster.rows)
    counts = outcome.counts
    return RosterOutcome(
        counts["added"], counts["updated"], counts["unchanged"], outcome.unlisted, roster.skipped
    )
