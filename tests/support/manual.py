"""The examples in docs/, so that tests can run them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def example(page, language):
    """The first block of code in a language."""
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]
