"""Loaders for the word lists in `words/` and for the lexicons that other packages ship."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from sentiment.engine.reading import tagset

WORD_LIST_DIRECTORY = Path(__file__).with_name("words")

_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_HEADING = re.compile(r"^\[([A-Z_]+) ?([-\d.]*)]", re.MULTILINE)


class ContextList(StrEnum):
    """The headings of `words/context.txt`, which explains each list."""

    MEASURED_NOUN = "MEASURED_NOUN"
    ESSENTIAL_NOUN = "ESSENTIAL_NOUN"
    DEFAULT_SIZE_POLARITY = "DEFAULT_SIZE_POLARITY"
    FIGURATIVE_ADJ = "FIGURATIVE_ADJ"
    CRAFT_NOUN = "CRAFT_NOUN"
    PREDICATIVE_ONLY_ADJ = "PREDICATIVE_ONLY_ADJ"
    VISIT_ADJ = "VISIT_ADJ"
    CONDUCT_ADJ = "CONDUCT_ADJ"
    PORTRAYAL_VERB = "PORTRAYAL_VERB"
    PARTITIVE_NOUN = "PARTITIVE_NOUN"
    IRREGULAR_PARTICIPLE = "IRREGULAR_PARTICIPLE"
    PLACE_NOUN = "PLACE_NOUN"
    COGNATE = "COGNATE"


class TaggedWord(NamedTuple):
    word: str
    tag: str
    polarity: float


def read_package_file(package: str, relative_path: str) -> str:
    """Return the text of a data file of `package`, without the cost of importing the package."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"text analysis requires the package {package!r}", name=package)
    return (Path(spec.origin).parent / relative_path).read_text("utf-8")


def load_tagged_words(file_name: str) -> Iterator[TaggedWord]:
    """Yield the entries of a word list whose headings are names in `tagset`."""
    for heading, polarity, words in _parse_sections(file_name):
        if not hasattr(tagset, heading):
            raise ValueError(f"{file_name}: heading [{heading}] is not a tag name in tagset.py")
        tag = getattr(tagset, heading)
        yield from (TaggedWord(word, tag, polarity) for word in words)


@cache
def load_context_list(name: ContextList) -> Mapping[str, float]:
    """Return the words of the list `name` in `context.txt`, each with its heading's value."""
    values: dict[str, float] = {}
    for heading, value, words in _parse_sections("context.txt"):
        if heading not in ContextList:
            raise ValueError(
                f"context.txt: heading [{heading}] is not one of {', '.join(ContextList)}"
            )
        if heading == name:
            values |= dict.fromkeys(words, value)
    return values


def _parse_sections(file_name: str) -> Iterator[tuple[str, float, list[str]]]:
    """Yield (heading, value, words) for each section ``[HEADING value] word two_words ...``.

    The value defaults to 0, and underscores in a word become spaces.
    """
    text = (WORD_LIST_DIRECTORY / file_name).read_text("utf-8")
    parts = _HEADING.split(_COMMENT.sub("", text))
    for heading, value, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield heading, float(value or 0), [word.replace("_", " ") for word in body.split()]
