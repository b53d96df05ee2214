"""Reader for IMDb's ratings and watchlist exports, in their layouts of 2016, 2018 and 2024."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from reviewsite.catalogue.models import MAX_ATTRIBUTE_VALUE_LENGTH
from reviewsite.core.csv_reader import CSVReader, CSVRow, InputFile
from reviewsite.transfer.formats.common import (
    MAX_PROVIDER_ID_LENGTH,
    TELEVISION_SKIP_REASON,
    build_item_draft,
    detect_columns,
    format_non_film_skip_reason,
    read_in_two_passes,
)
from reviewsite.transfer.formats.records import (
    MOVIE_SCHEMA_TYPE,
    ImportedItem,
    ImportedReview,
    MemberExport,
)
from reviewsite.transfer.parsers import DateParser, RatingMap, ScaleBounds, ScaleConfig, parse_year

_RATING_SCALE = ScaleBounds(1, 10)
_REQUIRED_COLUMNS = ("const", "title")
_OTHER_DATE_COLUMNS = ("created", "modified", "release date")
_FILM_TITLE_TYPES = ("", "movie", "featurefilm", "short", "shortfilm", "video", "documentary")


def read_member_export(
    files: Sequence[InputFile], scale_config: ScaleConfig
) -> MemberExport | None:
    imdb_files = [file for file in files if detect_columns(file, *_REQUIRED_COLUMNS)]
    if not imdb_files:
        return None
    rating_map = scale_config.build_rating_map(_RATING_SCALE)
    export = MemberExport("IMDb", MOVIE_SCHEMA_TYPE)
    for file in imdb_files:
        export.items += read_in_two_passes(partial(_read_items, file, rating_map, DateParser()))
    return export


def _read_items(
    file: InputFile, rating_map: RatingMap, date_parser: DateParser
) -> Iterator[ImportedItem]:
    reader = CSVReader(file, _REQUIRED_COLUMNS)
    for line_number, row in reader.read_rows():
        with reader.add_line_context(line_number):
            date_parser.observe(*(row.get(column, "") for column in _OTHER_DATE_COLUMNS))
            item = _parse_item(row)
            if stars := rating_map[row.get("your rating") or row.get("you rated", "")]:
                date = date_parser.parse(row.get("date rated") or row.get("created", ""))
                item.reviews.append(ImportedReview(stars, date=date))
            item.is_on_watchlist = not stars and "position" in row
            yield item
    date_parser.validate_order(file.name)


def _parse_item(row: CSVRow) -> ImportedItem:
    genres = _split_names(row.get("genres", ""))
    draft = build_item_draft(
        row["title"],
        categories=[genre.replace("_", "-").title() for genre in genres],
        attributes={"director": _split_names(row.get("directors", ""))},
        year=parse_year(row.get("year", "")),
        imdb_id=row["const"][:MAX_PROVIDER_ID_LENGTH],
    )
    return ImportedItem(
        draft,
        alternative_title=row.get("original title", ""),
        skip_reason=_get_skip_reason(row.get("title type", "")),
    )


def _split_names(cell: str) -> list[str]:
    return [
        " ".join(name.split())[:MAX_ATTRIBUTE_VALUE_LENGTH]
        for name in cell.split(",")
        if name.strip()
    ]


def _get_skip_reason(title_type: str) -> str:
    """Return "" for a film. The layouts spell `title_type` as "TV Series" or as "tvSeries"."""
    normalised_type = re.sub("[^a-z]", "", title_type.lower())
    if normalised_type in _FILM_TITLE_TYPES:
        return ""
    if normalised_type.startswith("tv") or normalised_type == "miniseries":
        return TELEVISION_SKIP_REASON
    return format_non_film_skip_reason(title_type)
