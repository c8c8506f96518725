"""The stylesheet, scripts, icon and maths font, at addresses that a browser may keep for good."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, request

from grader.web import math_font

HERE = Path(__file__).parent
FOREVER = "public, max-age=31536000, immutable"
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FONT_FACE = f"""@font-face {{
  font-family: "Ravine Math";
  src: url("../{math_font.FILE_NAME}") format("woff2");
  font-display: swap;
}}
"""


def init_app(app: Flask) -> None:
    app.add_url_rule("/assets/<version>/<path:name>", "asset", serve_file)
    app.add_url_rule(f"/assets/{math_font.FILE_NAME}", "math_font", serve_font)
    app.add_template_global(asset)


def asset(name: str) -> str:
    """The address of a file. All share one version, so that scripts can import each other."""
    return f"{request.script_root}/assets/{_version()}/{name}"


def serve_file(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    response = Response(_files()[name], mimetype=MEDIA_TYPES[Path(name).suffix])
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.data = _compressed(name)
        response.content_encoding = "gzip"
    # During an upgrade a page may ask for another version, which must not be cached as this one.
    response.headers["Cache-Control"] = FOREVER if version == _version() else "no-store"
    return response


def serve_font() -> Response:
    return Response(math_font.woff2(), mimetype="font/woff2", headers={"Cache-Control": FOREVER})


@cache
def _files() -> dict[str, bytes]:
    static = HERE / "static"
    files = {
        path.relative_to(static).as_posix(): path.read_bytes()
        for path in sorted(static.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    styles = [path.read_bytes() for path in sorted(HERE.glob("styles/*.css"))]
    return files | {"ravine.css": b"\n".join([FONT_FACE.encode(), *styles])}


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:12]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name])
