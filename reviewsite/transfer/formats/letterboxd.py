"""Reader for Letterboxd's export, and for the single CSV file that Letterboxd imports."""

import html
import re
from collections.abc import Hashable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.core.csv_reader import CSVReader, CSVRow, InputFile
from reviewsite.core.exceptions import InputError
from reviewsite.transfer.formats.common import (
    MAX_PROVIDER_ID_LENGTH,
    build_item_draft,
    detect_columns,
    read_in_two_passes,
)
from reviewsite.transfer.formats.records import (
    MOVIE_SCHEMA_TYPE,
    ImportedItem,
    ImportedReview,
    MemberExport,
)
from reviewsite.transfer.parsers import DateParser, RatingMap, ScaleBounds, ScaleConfig, parse_year

IMPORT_FILE_HEADER = ("Title", "Year", "imdbID", "tmdbID", "Rating", "WatchedDate", "Review")
"""The columns of the file that Letterboxd imports."""

_RATING_SCALE = ScaleBounds(0.5, 5)
_SAME_TITLE_SKIP_REASON = "Another film in the file has this title and year, so rate this one here."
_EARLIEST_DATE = datetime.min.replace(tzinfo=UTC)
_HTML_TO_MARKDOWN_RULES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r'<a href="([^"<>]*)"[^<>]*>([^<]*)</a>', r"[\2](\1)"),
        ("</?(?:b|strong)>", "**"),
        ("</?(?:i|em)>", "*"),
        ("<br ?/?>", "\n"),
        ("<blockquote>", "\n\n> "),
        ("</blockquote>|</?p>", "\n\n"),
    ]
]


class _CurrentRating(NamedTuple):
    """A row of ratings.csv. Unlike those of the diary and the reviews, its URI names the film."""

    review: ImportedReview
    film_uri: str


def read_member_export(
    files: Sequence[InputFile], scale_config: ScaleConfig
) -> MemberExport | None:
    """Merge the rows about each film into one item, whose final stars are those of ratings.csv."""
    letterboxd_files = [(file, columns) for file in files if (columns := _detect_columns(file))]
    if not letterboxd_files:
        return None
    rating_map = scale_config.build_rating_map(_RATING_SCALE)
    items: dict[Hashable, ImportedItem] = {}
    current_ratings: dict[Hashable, _CurrentRating] = {}
    for file, columns in letterboxd_files:
        is_watchlist = _is_watchlist(file, columns)
        is_ratings_file = columns.isdisjoint({"watched date", "review"})
        read_rows = partial(_read_rows, file, columns, rating_map, DateParser())
        for row, review in read_in_two_passes(read_rows):
            draft = _parse_item_draft(row)
            film_key = tuple(draft.fields.values())
            item = items.setdefault(film_key, ImportedItem(draft))
            item.is_on_watchlist |= is_watchlist
            if review.stars and is_ratings_file:
                film_uri = row.get("letterboxd uri", "")
                rating = current_ratings.setdefault(film_key, _CurrentRating(review, film_uri))
                if film_uri != rating.film_uri:
                    items[film_uri] = ImportedItem(
                        draft, reviews=[review], skip_reason=_SAME_TITLE_SKIP_REASON
                    )
            elif review.stars or review.text:
                item.reviews.append(review)
    for item_key, item in items.items():
        item.reviews.sort(key=lambda review: review.date or _EARLIEST_DATE)
        if current_rating := current_ratings.get(item_key):
            _append_as_latest(item.reviews, current_rating.review)
    return MemberExport("Letterboxd", MOVIE_SCHEMA_TYPE, list(items.values()))


def _append_as_latest(reviews: list[ImportedReview], latest_review: ImportedReview) -> None:
    """Append `latest_review`, dated no earlier than any of `reviews`, so that its stars win."""
    dates = [review.date for review in (*reviews, latest_review) if review.date]
    reviews.append(latest_review._replace(date=max(dates, default=None)))


def _detect_columns(file: InputFile) -> set[str]:
    export_columns = detect_columns(file, "name", "letterboxd uri")
    return export_columns or detect_columns(file, "title", "watcheddate")


def _is_watchlist(file: InputFile, columns: set[str]) -> bool:
    """watchlist.csv and watched.csv have the same columns, so only the name tells them apart."""
    file_name = file.name.lower()
    if columns & {"rating", "review"} or "watched" in file_name or file_name == "films.csv":
        return False
    if "watchlist" not in file_name:
        raise InputError(
            f"{file.name} could be a Letterboxd watchlist or a list of what you have watched. "
            "Name it watchlist.csv or watched.csv."
        )
    return True


def _read_rows(
    file: InputFile, columns: set[str], rating_map: RatingMap, date_parser: DateParser
) -> Iterator[tuple[CSVRow, ImportedReview]]:
    reader = CSVReader(file, sorted(columns & {"name", "title"}))
    for line_number, row in reader.read_rows():
        with reader.add_line_context(line_number):
            text = row.get("review", "")
            date_cell = row.get("date") or row.get("watcheddate", "")
            date_parser.observe(date_cell, row.get("watched date", ""))
            stars = rating_map[row.get("rating", "")]
            date = date_parser.parse(date_cell) if stars or text else None
            if "name" in row:  # Letterboxd exports HTML. The file for its importer has Markdown.
                text = _convert_html_to_markdown(text)
            yield row, ImportedReview(stars, text=text, date=date)
    date_parser.validate_order(file.name)


def _parse_item_draft(row: CSVRow) -> ItemDraft:
    return build_item_draft(
        row.get("name") or row.get("title", ""),
        year=parse_year(row.get("year", "")),
        imdb_id=row.get("imdbid", "")[:MAX_PROVIDER_ID_LENGTH],
        tmdb_id=row.get("tmdbid", "")[:MAX_PROVIDER_ID_LENGTH],
    )


def _convert_html_to_markdown(text: str) -> str:
    for pattern, replacement in _HTML_TO_MARKDOWN_RULES:
        text = pattern.sub(replacement, text)
    return html.unescape(text).strip()
