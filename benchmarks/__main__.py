"""`make bench` runs every benchmark, each in its own process; `ARGS="NAME…"` picks some."""

import subprocess
import sys

NAMES = (
    "marking",
    "drawing",
    "typesetting",
    "figures",
    "student_requests",
    "exam_day",
    "million",
    "soak",
    "floods",
    "routes",
    "score_files",
    "rosters",
    "commands",
)


def main():
    chosen = sys.argv[1:] or NAMES
    if unknown := set(chosen) - set(NAMES):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(NAMES)}.")
    failed = []
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
