"""One worker's memory while class after class sits quizzes, each with new numbers."""

from random import Random

from benchmarks.support.site import any_items, new_room
from benchmarks.support.sitting import STUDENTS_A_ROUND, Sitting

ROUNDS = 100
READINGS = 10


def main():
    with new_room() as (room, server), server:
        [worker] = server.worker_processes()
        print("  students    worker's memory")
        for done in range(1, ROUNDS + 1):
            Sitting(room, server, any_items(Random())).round()
            if done % (ROUNDS // READINGS) == 0:
                megabytes = worker.memory_info().rss / 2**20
                print(f"  {done * 2 * STUDENTS_A_ROUND:8,} {megabytes:8.1f} MB", flush=True)


if __name__ == "__main__":
    main()
