"""Parsers for the values of CSV cells, as people and spreadsheets write them.

Each raises `InputError` with a message that `CSVReader.add_line_context` prefixes with the file
name and line number. `column` is used only in that message.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser as dateutil_parser

from reviewsite.catalogue.constants import MAX_STARS, MIN_STARS
from reviewsite.catalogue.external_ids import normalise_external_id
from reviewsite.core.exceptions import InputError

_BOOLEANS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_NULL_VALUES = frozenset(("", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"))
_NUMBER_PATTERN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_YEAR_PATTERN = re.compile(r"(?<!\d)\d{4}(?!\d)")
_UNIX_TIMESTAMP_PATTERN = re.compile(r"\d{9,10}(\.\d*)?")
_DAY_AND_MONTH_PATTERN = re.compile(
    r"(?<![\d./:-])(?P<first>\d\d?)(?P<separator>[./ -])(?P<second>\d\d?)(?P=separator)\d"
)
_DEFAULT_DATE = datetime(2000, 1, 1, tzinfo=UTC)
_OTHER_DEFAULT_DATE = datetime(2004, 3, 1, tzinfo=UTC)
_MAX_DATE_LENGTH = 60
_RATING_CACHE_SIZE = 10_000
_DATE_CACHE_SIZE = 20_000


def parse_number(cell: str, column: str) -> float | None:
    """Parse a number with a decimal point or comma. No column has thousands separators."""
    if cell.lower() in _NULL_VALUES:
        return None
    normalised = cell.replace("−", "-")
    if _NUMBER_PATTERN.fullmatch(normalised):
        value = float(normalised.replace(",", "."))
        if math.isfinite(value):
            return value
    raise InputError(f"the {column} {cell[:40]!r} is not a number.")


def parse_bounded_number(cell: str, column: str, minimum: float, maximum: float) -> float | None:
    value = parse_number(cell, column)
    if value is not None and not minimum <= value <= maximum:
        raise InputError(f"the {column} {cell} is not between {minimum:g} and {maximum:g}.")
    return value


def parse_text(cell: str, column: str, max_length: int) -> str:
    if len(cell) > max_length:
        raise InputError(f"the {column} has {len(cell):,} characters; the most is {max_length:,}.")
    return cell


def parse_identifier(cell: str, column: str, max_length: int) -> str:
    """Parse a required id. `12.0`, as a spreadsheet may save it, is the id `12`."""
    if not cell:
        raise InputError(f"the {column} cell is empty.")
    return parse_text(normalise_external_id(cell), column, max_length)


def parse_boolean(cell: str, column: str) -> bool | None:
    if not cell:
        return None
    if (value := _BOOLEANS.get(cell.lower())) is None:
        raise InputError(f"the {column} cell says {cell[:40]!r}, and not yes or no.")
    return value


def parse_year(cell: str) -> int | None:
    """Return the four-digit year of a cell that holds a year, or a date in any format."""
    match = _YEAR_PATTERN.search(cell)
    return int(match.group()) if match else None


class ScaleBounds(NamedTuple):
    minimum: float
    maximum: float


class RatingMap(dict[str, float | None]):
    """Maps a rating cell to stars, linearly from `source_scale` onto `target_scale`.

    Values are neither rounded to the catalogue's step nor clipped. A file has few distinct
    ratings, so this is a dict that parses a cell on its first lookup.
    """

    def __init__(self, source_scale: ScaleBounds, target_scale: ScaleBounds) -> None:
        self._source_scale = source_scale
        self._target_scale = target_scale

    def __missing__(self, cell: str) -> float | None:
        rating = parse_number(cell, "rating")
        stars = None if rating is None else self._convert_rating(rating, cell)
        if len(self) > _RATING_CACHE_SIZE:
            self.clear()
        self[cell] = stars
        return stars

    def _convert_rating(self, rating: float, cell: str) -> float:
        source = self._source_scale
        target = self._target_scale
        if not source.minimum <= rating <= source.maximum:
            raise InputError(
                f"the rating {cell} is outside the scale of {source.minimum:g} to "
                f"{source.maximum:g}. An operator can give the file's own scale with "
                "--scale LOW HIGH."
            )
        slope = (target.maximum - target.minimum) / (source.maximum - source.minimum)
        return round(target.minimum + (rating - source.minimum) * slope, 4)


@dataclass(frozen=True, kw_only=True)
class ScaleConfig:
    """What is known about the rating scales of an import before its format is detected."""

    min_stars: float | None = None
    """The catalogue's lowest stars. If None, ratings are scaled in proportion: 1 of 10 is 0.5."""
    file_scale: ScaleBounds | None = None
    """The scale that the operator gave with `--scale`. It overrides the format's scale."""

    def __post_init__(self) -> None:
        scale = self.file_scale
        if scale and not -math.inf < scale.minimum < scale.maximum < math.inf:
            raise InputError("--scale takes the lowest rating, then the highest.")

    def build_rating_map(self, format_scale: ScaleBounds | None = None) -> RatingMap:
        """`format_scale` is None for a format whose ratings are already stars."""
        scale = format_scale or ScaleBounds(MIN_STARS, MAX_STARS)
        min_stars = self.min_stars or scale.minimum / scale.maximum * MAX_STARS
        target_scale = ScaleBounds(min_stars, MAX_STARS)
        return RatingMap(self.file_scale or format_scale or target_scale, target_scale)


class DateParser:
    """Parses the dates of one file, and infers whether they put the day or the month first.

    01/02/2024 is ambiguous until the parser has seen a date such as 25/12/2020. So parse every
    date once, call `validate_order`, and use the values of a second pass.
    """

    def __init__(self) -> None:
        self._day_first_evidence: set[bool] = set()
        self._first_ambiguous_cell = ""

    @property
    def has_ambiguous_dates(self) -> bool:
        """Whether a value from the first pass may be wrong."""
        return bool(self._first_ambiguous_cell)

    def parse(self, cell: str) -> datetime | None:
        """Return the date in UTC, or None for an empty cell. A time with no zone is UTC."""
        if _UNIX_TIMESTAMP_PATTERN.fullmatch(cell):
            return datetime.fromtimestamp(float(cell), UTC)
        try:
            return _convert_to_utc(datetime.fromisoformat(cell))
        except ValueError, OverflowError:
            return None if cell.lower() in _NULL_VALUES else self._parse_free_form(cell)

    def observe(self, *cells: str) -> None:
        """Use `cells` as evidence of the order only. They may be invalid or ambiguous."""
        first_ambiguous_cell = self._first_ambiguous_cell
        for cell in cells:
            with suppress(InputError):
                self.parse(cell)
        self._first_ambiguous_cell = first_ambiguous_cell

    def validate_order(self, file_name: str) -> None:
        """Raise `InputError` if a date is ambiguous, and the evidence is missing or conflicts."""
        if self.has_ambiguous_dates and len(self._day_first_evidence) != 1:
            raise InputError(
                f"{file_name}: the date {self._first_ambiguous_cell} could have its day or its "
                "month first, and the other dates do not say which. Write dates as 2024-02-01."
            )

    def _parse_free_form(self, cell: str) -> datetime:
        month_first, day_first = _parse_in_both_orders(cell)
        match = _DAY_AND_MONTH_PATTERN.search(cell)
        if match is None:
            return month_first
        if match["separator"] == ".":  # Every locale that uses dots puts the day first.
            return day_first
        if month_first == day_first:
            if int(match["first"]) != int(match["second"]):
                self._day_first_evidence.add(int(match["first"]) > 12)
            return month_first
        self._first_ambiguous_cell = self._first_ambiguous_cell or cell
        return day_first if True in self._day_first_evidence else month_first


@lru_cache(maxsize=_DATE_CACHE_SIZE)
def _parse_in_both_orders(cell: str) -> tuple[datetime, datetime]:
    """Return `cell` parsed with the month first, and parsed with the day first."""
    parse_text(cell, "date", _MAX_DATE_LENGTH)
    with suppress(ValueError, OverflowError):
        month_first = dateutil_parser.parse(cell, default=_DEFAULT_DATE)
        # dateutil takes a missing year or month from `default`, so two defaults reveal that.
        if month_first == dateutil_parser.parse(cell, default=_OTHER_DEFAULT_DATE):
            day_first = dateutil_parser.parse(cell, default=_DEFAULT_DATE, dayfirst=True)
            return _convert_to_utc(month_first), _convert_to_utc(day_first)
    raise InputError(f"{cell[:40]!r} is not a date. Write dates as 2024-02-01.")


def _convert_to_utc(date: datetime) -> datetime:
    return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
