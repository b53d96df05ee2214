"""Reversible escaping of CSV cells that a spreadsheet would evaluate (formula injection)."""

import re

# A cell that starts with = or @, or with + or - unless it is a number. Leading apostrophes match
# too, so that a cell that merely looks escaped survives a round trip.
_FORMULA_PATTERN = re.compile(r"'*(?:[=@]|[+-](?![\d.]+\Z))")


def escape_formula(cell: str) -> str:
    """Prefix `cell` with an apostrophe if a spreadsheet would treat it as a formula."""
    return f"'{cell}" if _FORMULA_PATTERN.match(cell) else cell


def unescape_formula(cell: str) -> str:
    """The inverse of `escape_formula`."""
    return cell[1:] if cell.startswith("'") and _FORMULA_PATTERN.match(cell) else cell
