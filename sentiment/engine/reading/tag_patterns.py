"""Regular expressions over a string of tags, written with the names in `tagset`.

In ``DETERMINER? [EVALUATIVE_ADJ SIZE_ADJ]+ NOUN`` each name matches one token. Whitespace only
separates names.
"""

import re
from collections.abc import Iterator

from sentiment.engine.reading import tagset

MAX_WINDOW_TOKENS = 32
"""The most tokens that one match may inspect. The bound keeps analysis linear in text length."""

_TAG_NAME = re.compile(r"\b[A-Z][A-Z_]*\b(?!<)")  # the lookahead skips the P of (?P<name>...)
_CHARACTER_CLASS = re.compile(r"\[[^]]*]")
_CLASS_OR_TAG_NAME = re.compile(f"{_CHARACTER_CLASS.pattern}|{_TAG_NAME.pattern}")
_SYNTAX_ELEMENT = re.compile(r"\((?:\?(?:[:=!]|P<\w+>))?|[)|]|\[[^]]*]|\w+|\.|[?*+{][\d,}?+]*")


def compile_forward(source: str) -> re.Pattern[str]:
    """Compile `source` to match a tag string from left to right."""
    return re.compile("".join(_CLASS_OR_TAG_NAME.sub(_expand_to_class, source).split()))


def compile_backward(source: str) -> re.Pattern[str]:
    """Compile `source`, written in text order, to match leftwards on a reversed tag string.

    Its last element is matched first, and a ``(?=...)`` at its start tests the preceding token.
    """
    return compile_forward(_reverse_group(iter(_SYNTAX_ELEMENT.findall(source))))


def _expand_to_class(match: re.Match[str]) -> str:
    """Return a character class of tags for one tag name, or for a bracketed list of names."""
    characters = _TAG_NAME.sub(lambda name: re.escape(getattr(tagset, name[0])), match[0])
    return characters if match[0].startswith("[") else f"[{characters}]"


def _reverse_group(elements: Iterator[str]) -> str:
    """Consume `elements` up to the group's closing parenthesis, and reverse each alternative."""
    alternatives: list[list[str]] = [[]]
    for element in elements:
        if element == ")":
            break
        if element == "|":
            alternatives.append([])
        elif element[0] in "?*+{":  # a quantifier stays behind its operand
            alternatives[-1][-1] += element
        elif element[0] == "(":
            alternatives[-1].append(f"{element} {_reverse_group(elements)})")
        else:
            alternatives[-1].append(element)
    return " | ".join(" ".join(reversed(sequence)) for sequence in alternatives)
