"""The CPU time of roster uploads, for 300, 3,000 and 30,000 students.

Requests go through the whole app, in this process. A workbook's time includes its reader's process.
"""

import io
import os
from random import Random

from benchmarks.support.site import new_room
from config import Settings
from grader.app import create_app
from grader.classroom import tokens
from tests.support.rosters import xlsx

SIZES = (300, 3_000, 30_000)
SYLLABLES = ["an", "bé", "ko", "li", "mü", "na", "ro", "sa", "ti", "vo"]


def made_up_class(size):
    random = Random()

    def word():
        return "".join(random.choices(SYLLABLES, k=3)).title()

    rows = ([f"{n:07}", f"{word()} {word()}", f"s{n}@example.edu"] for n in range(size))
    return [["Student ID", "Name", "Email"], *rows]


def as_csv(table):
    return "".join(",".join(row) + "\n" for row in table).encode()


def cpu_ms(request):
    before = sum(os.times()[:4])
    reply = request()
    assert reply.status_code == 200 and reply.data, reply.text
    return (sum(os.times()[:4]) - before) * 1000


def measure(size):
    with new_room() as (room, _):
        client, table = create_app(Settings(), room.school).test_client(), made_up_class(size)
        secret = tokens.create_server_wide(room.school, tokens.NewToken(name="benchmark"))

        def upload(content):
            return cpu_ms(
                lambda: client.post(
                    f"/api/v1/courses/{room.course_id}/roster",
                    data={"file": (io.BytesIO(content), "roster")},
                    headers={"Authorization": f"Bearer {secret}"},
                )
            )

        return {
            "first upload, CSV": upload(as_csv(table)),
            "again, without ids": upload(as_csv(row[1:] for row in table)),
            "again, xlsx": upload(xlsx(Class=table)),
        }


def main():
    by_size = [measure(size) for size in SIZES]
    print(f"{'CPU ms, for students':24}", *(f"{size:8,}" for size in SIZES))
    for label in by_size[0]:
        print(f"{label:24}", *(f"{times[label]:8.0f}" for times in by_size))


if __name__ == "__main__":
    main()
