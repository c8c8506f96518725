"""The columns of an LMS's gradebook, which LTI calls line items, that a quiz's scores go to."""

from sqlalchemy import Connection, delete, insert, select, update

from grader.classroom.lms import outbox
from grader.classroom.lms.contexts import Context
from grader.classroom.lms.launches import Link
from grader.classroom.school import School
from grader.storage.tables.lms import line_items


def learn(connection: Connection, context: Context, quiz_id: int, link: Link) -> None:
    """Note what a launch says of its link. Scores earned before it was known go there too."""
    ours = line_items.c.context_id == context.id
    if link.line_item_url:
        same = line_items.c.url == link.line_item_url
        if connection.scalar(select(line_items.c.quiz_id).where(ours, same)) == quiz_id:
            return
        # The link has been pointed at another quiz, or the LMS has made the line item itself.
        unmade = line_items.c.url.is_(None) & (line_items.c.quiz_id == quiz_id)
        connection.execute(delete(line_items).where(ours, same | unmade))
    elif not link.container_url or connection.scalar(
        select(line_items.c.id).where(ours).filter_by(quiz_id=quiz_id).limit(1)
    ):
        return
    row = {
        "context_id": context.id,
        "quiz_id": quiz_id,
        "link_id": link.id,
        "url": link.line_item_url,
        "container_url": link.container_url,
    }
    connection.execute(insert(line_items), row)
    outbox.reconsider(connection, quiz_id=quiz_id)


def record_made(school: School, line_item_id: int, url: str) -> None:
    with school.database.write() as connection:
        connection.execute(update(line_items).filter_by(id=line_item_id), {"url": url})
