"""The example in docs/reading.md runs as written."""

import doctest
from pathlib import Path

DOCUMENT_PATH = Path(__file__).parents[3] / "docs" / "reading.md"


def test_documented_example_gives_the_documented_output():
    results = doctest.testfile(str(DOCUMENT_PATH), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0
