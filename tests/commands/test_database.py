import pytest
from click import ClickException

from config import Settings
from grader.commands.database import open_database


def test_a_data_folder_that_is_a_file_is_named(tmp_path):
    file = tmp_path / "notes.txt"
    file.touch()
    expected = pytest.raises(ClickException, match=r"cannot be kept in .*notes\.txt\. It is a file")
    with expected, open_database(Settings(data_dir=file, database_url=None)):
        pass
