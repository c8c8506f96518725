"""Replies that a browser saves as a file."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from flask import Response

from grader.classroom.people.spelling import folded

CSV = "text/csv"


def download(content: bytes | Iterable[bytes], title: str, suffix: str, mimetype: str) -> Response:
    """The file is named after `title`, which can be anyone's text."""
    stem = re.sub(r'[\x00-\x1f\\/:*?"<>|\s]+', " ", title).strip(" .")[:100] or "ravine"
    plain = "-".join(re.findall("[a-z0-9]+", folded(stem))) or "ravine"
    disposition = f"attachment; filename={plain}.{suffix}; filename*=UTF-8''{quote(stem)}.{suffix}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})
