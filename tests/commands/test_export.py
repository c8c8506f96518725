import pytest
from click.testing import CliRunner

from grader.cli import main
from tests.support.moodle import read_bank


def export(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)])


def test_each_family_gets_a_category_and_changes_are_named(tmp_path):
    file = tmp_path / "bank.xml"
    families = ("stability-bound", "derive-formula", "stability-bound")
    done = export(*families, "--format", "moodle-xml", "--count", 3, "--output", file)
    assert (done.exit_code, done.stdout) == (0, f"Wrote 6 questions to {file}.\n")
    assert "(derive-formula): Part formula is posed as multiple choice" in done.stderr
    first, second = read_bank(file.read_bytes())
    assert first.path[:3] == second.path[:3] == ["$course$", "top", "Ravine"]
    assert first.path != second.path
    assert len(first.questions) == len(second.questions) == 3


def test_a_seed_repeats_a_bank(tmp_path):
    banks = []
    for seed in (1, 1, 2):
        export("derive-formula", "--count", 3, "--seed", seed, "--output", tmp_path / "bank")
        banks.append((tmp_path / "bank").read_bytes())
    assert banks[0] == banks[1] != banks[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "FAMILY"),
        ("stability-bound no-such", "no-such"),
        ("stability-bound --count 0", "--count"),
        ("stability-bound --count 1001", "1000"),
        ("stability-bound --format qti", "moodle-xml"),
        ("stability-bound adam-step --tolerance absolute=1000", "stability-bound"),
        ("bias-correction --count 1000", "different variants"),
        ("stability-bound --output {folder}/missing/bank.xml", "no folder"),
        ("stability-bound --output {folder}", "directory"),
    ],
)
def test_an_error_is_one_line_and_leaves_the_file_alone(tmp_path, arguments, cause):
    file = tmp_path / "bank.xml"
    file.write_text("Last term's")
    done = export("--output", file, *arguments.format(folder=tmp_path).split())
    [line] = done.stderr.splitlines()
    assert done.exit_code == 1 and cause in line and not done.stdout
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "Last term's"
