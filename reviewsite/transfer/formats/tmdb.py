"""Reader for TMDB's ratings and watchlist exports."""

from collections.abc import Iterator, Sequence
from functools import partial

from reviewsite.catalogue.external_ids import normalise_external_id
from reviewsite.core.csv_reader import CSVReader, InputFile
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
_REQUIRED_COLUMNS = ("tmdb id", "type", "name")


def read_member_export(
    files: Sequence[InputFile], scale_config: ScaleConfig
) -> MemberExport | None:
    tmdb_files = [file for file in files if detect_columns(file, *_REQUIRED_COLUMNS)]
    if not tmdb_files:
        return None
    rating_map = scale_config.build_rating_map(_RATING_SCALE)
    export = MemberExport("TMDB", MOVIE_SCHEMA_TYPE)
    for file in tmdb_files:
        export.items += read_in_two_passes(partial(_read_items, file, rating_map, DateParser()))
    return export


def _read_items(
    file: InputFile, rating_map: RatingMap, date_parser: DateParser
) -> Iterator[ImportedItem]:
    reader = CSVReader(file, _REQUIRED_COLUMNS)
    for line_number, row in reader.read_rows():
        with reader.add_line_context(line_number):
            release_date = row.get("release date", "")
            date_parser.observe(release_date)
            draft = build_item_draft(
                row["name"],
                year=parse_year(release_date),
                tmdb_id=normalise_external_id(row["tmdb id"])[:MAX_PROVIDER_ID_LENGTH],
                imdb_id=row.get("imdb id", "")[:MAX_PROVIDER_ID_LENGTH],
            )
            item = ImportedItem(draft, skip_reason=_get_skip_reason(row["type"]))
            # The column "rating" is the average of all TMDB users.
            if stars := rating_map[row.get("your rating", "")]:
                date = date_parser.parse(row.get("date rated", ""))
                item.reviews.append(ImportedReview(stars, date=date))
            item.is_on_watchlist = not stars and "watchlist" in file.name.lower()
            yield item
    date_parser.validate_order(file.name)


def _get_skip_reason(media_type: str) -> str:
    """Return "" for a film."""
    match media_type.lower():
        case "movie":
            return ""
        case "tv":
            return TELEVISION_SKIP_REASON
        case _:
            return format_non_film_skip_reason(media_type)
