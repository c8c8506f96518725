import pytest

from grader.classroom.errors import Invalid
from grader.classroom.questions.example import EXAMPLE
from grader.exchange.question_files import MAX_FILE_BYTES, read, write
from tests.support.questions import CHOICE, question

HEADING = b'{"format": "ravine-questions", "version": 1, "questions": '


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_it_was_saved(encoding):
    questions = [EXAMPLE, question(CHOICE, title="L’élève descend")]
    assert read(write(questions).decode().replace("\n", "\r\n").encode(encoding)) == questions


@pytest.mark.parametrize("prompt", ["η·β₁ ≤ √θ′ → ∞ " * 200, "ढलान क्या है?", "梯度是多少", "🙂"])
def test_any_script_survives(prompt):
    assert read(write([question(prompt=prompt)]))[0].prompt == prompt.strip()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a file of Ravine questions"),
        (bytes(range(256)), "not a file of Ravine questions"),
        (b'{"format": "other", "version": 1}', "not a file of Ravine questions"),
        (b'{"format": "ravine-questions", "version": 2, "items": 0}', "newer Ravine"),
        (HEADING + b"[]}", "no questions"),
        (HEADING + b"[\n{,", "line 2"),
        (HEADING + b'[{"prompt": "", "parts": []}]}', r"questions\.0\.title"),
        (HEADING + b"[" * 100_000, "recursion limit"),
        (b" " * (MAX_FILE_BYTES + 1), "over 8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_bad_file_is_refused_by_its_cause(content, cause):
    with pytest.raises(Invalid, match=cause):
        read(content)
