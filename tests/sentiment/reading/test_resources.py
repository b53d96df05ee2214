"""Loading of the word lists and lexicons."""

import subprocess
import sys
from pathlib import Path

import pytest

from sentiment.engine.reading import resources, tagset
from sentiment.engine.reading.polarity_lexicon import load_word_polarities
from sentiment.engine.reading.resources import ContextList, load_context_list, load_tagged_words

PROJECT_ROOT = Path(__file__).parents[3]


@pytest.fixture
def word_list_directory(tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "WORD_LIST_DIRECTORY", tmp_path)
    load_context_list.cache_clear()
    yield tmp_path
    load_context_list.cache_clear()


def test_word_list_yields_each_phrase_with_its_tag_and_polarity(word_list_directory):
    (word_list_directory / "list.txt").write_text(
        "# A comment\n[EVALUATIVE_ADJ -0.5]\n  dull so_so\n[NOUN] queue\n"
    )
    assert list(load_tagged_words("list.txt")) == [
        ("dull", tagset.EVALUATIVE_ADJ, -0.5),
        ("so so", tagset.EVALUATIVE_ADJ, -0.5),
        ("queue", tagset.NOUN, 0),
    ]


def test_unknown_tag_heading_is_an_error(word_list_directory):
    (word_list_directory / "list.txt").write_text("[MISSPELT 0.9] superb\n")
    with pytest.raises(ValueError, match=r"list.txt: heading \[MISSPELT] is not a tag name"):
        list(load_tagged_words("list.txt"))


def test_unknown_context_heading_is_an_error(word_list_directory):
    (word_list_directory / "context.txt").write_text("[COGNATE] film\n[MISSPELT] museum\n")
    with pytest.raises(ValueError, match=r"heading \[MISSPELT] is not one of .*PLACE_NOUN"):
        load_context_list(ContextList.COGNATE)


def test_every_context_list_has_words():
    assert [name for name in ContextList if not load_context_list(name)] == []


def test_polarities_of_words_inflections_and_emoji_share_one_scale():
    polarities = load_word_polarities()
    assert polarities["superb"] > polarities["good"] > 0
    assert 0 > polarities["overpriced"] > polarities["awful"]
    assert polarities["loved"] > 0 > polarities["👎"]
    assert all(-1 <= polarity <= 1 for polarity in polarities.values())


def test_importing_the_reader_imports_no_heavy_dependency():
    program = (
        "import sys\n"
        "import sentiment.engine.reading.reader\n"
        "assert not {'django', 'nltk', 'numpy', 'textblob'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=PROJECT_ROOT)
