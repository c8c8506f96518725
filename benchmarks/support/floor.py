"""The floor: a bare Flask route doing one read, one insert and one update, durably.

Run as a module, with `--port`, it is served with Ravine's server and database settings.
"""

import sys
from functools import partial

from flask import Flask, request
from sqlalchemy import Column, Integer, MetaData, Table, Text, bindparam, insert, select, update

from config import Settings
from grader.commands.serve import server
from grader.storage.database import Database

metadata = MetaData()
totals = Table("totals", metadata, Column("id", Integer, primary_key=True), Column("n", Integer))
entries = Table("entries", metadata, Column("id", Integer, primary_key=True), Column("typed", Text))

READ = select(totals.c.n).where(totals.c.id == bindparam("row"))
INSERT = insert(entries).inline()
UPDATE = update(totals).where(totals.c.id == bindparam("row"))


def create_app(url):
    app, database = Flask(__name__), Database(url)
    with database.write() as connection:
        metadata.create_all(connection)
        connection.execute(insert(totals), {"id": 1, "n": 0})

    @app.get("/healthz")
    def ready():
        return ""

    @app.post("/floor")
    def floor():
        typed = str(request.json["answers"])
        with database.write() as connection:
            total = connection.scalar(READ, {"row": 1}) + 1
            connection.execute(INSERT, {"typed": typed})
            connection.execute(UPDATE, {"row": 1, "n": total})
        return {"total": total}

    return app


if __name__ == "__main__":
    port = int(sys.argv[sys.argv.index("--port") + 1])
    loader = partial(create_app, Settings().database)
    server("127.0.0.1", port, 1).serve(target_loader=loader, wrap_loader=False)
