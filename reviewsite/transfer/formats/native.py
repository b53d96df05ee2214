"""Reader for the site's own format: items.csv and reviews.csv. See docs/importing.md."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import cast

from django.utils.text import slugify

from reviewsite.accounts.models import MAX_SOURCE_ID_LENGTH
from reviewsite.catalogue.drafts import CategoryPath, ItemDraft
from reviewsite.catalogue.external_ids import normalise_external_id
from reviewsite.catalogue.models import (
    MAX_ATTRIBUTE_VALUE_LENGTH,
    MAX_CATEGORY_NAME_LENGTH,
    MAX_ITEM_DESCRIPTION_LENGTH,
    MAX_ITEM_TITLE_LENGTH,
)
from reviewsite.catalogue.services.categories import MAX_TREE_DEPTH
from reviewsite.core.csv_reader import CSVReader, CSVRow, InputFile
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.models import validate_review_length
from reviewsite.transfer.formats.common import (
    MAX_ITEM_ID_LENGTH,
    MAX_PROVIDER_ID_LENGTH,
    detect_columns,
    find_file_by_name,
    read_in_two_passes,
)
from reviewsite.transfer.formats.records import (
    ImportedItem,
    ImportedReview,
    MemberExport,
    ReviewRow,
    SourceDataset,
)
from reviewsite.transfer.parsers import (
    DateParser,
    RatingMap,
    ScaleConfig,
    parse_boolean,
    parse_bounded_number,
    parse_identifier,
    parse_text,
)

ITEM_FIELD_COLUMNS = ("title", "year", "description", "latitude", "longitude", "imdb_id", "tmdb_id")
"""The columns of items.csv that hold the `Item` field of the same name."""
MAX_VALUES_PER_CELL = 1000

_REQUIRED_ITEM_COLUMNS = ("item", "title")
_REQUIRED_REVIEW_COLUMNS = ("user", "item")
_NON_ATTRIBUTE_COLUMNS = {"item", "categories", "slug", "published", *ITEM_FIELD_COLUMNS}
_MAX_LENGTH_BY_COLUMN = {
    "title": MAX_ITEM_TITLE_LENGTH,
    "description": MAX_ITEM_DESCRIPTION_LENGTH,
    "imdb_id": MAX_PROVIDER_ID_LENGTH,
    "tmdb_id": MAX_PROVIDER_ID_LENGTH,
}
_BOUNDS_BY_COLUMN = {"year": (-9999, 9999), "latitude": (-90, 90), "longitude": (-180, 180)}
_MAX_SLUG_LENGTH = 110


def detect_dataset(files: Sequence[InputFile], scale_config: ScaleConfig) -> SourceDataset | None:
    """Recognise the two files by name, or a single file by its columns."""
    items_file = find_file_by_name(files, "items.csv", "items.csv.gz")
    reviews_file = find_file_by_name(files, "reviews.csv", "reviews.csv.gz")
    if len(files) == 1 and (columns := detect_columns(files[0], "item")):
        has_items = "title" in columns and columns.isdisjoint({"user", "rating", "text"})
        items_file = files[0] if has_items else None
        reviews_file = None if has_items else files[0]
    if not (items_file or reviews_file):
        return None
    rating_map = scale_config.build_rating_map()
    date_parser = DateParser()
    return SourceDataset(
        format_label="The site’s own files",
        source="import",
        read_items=partial(read_items, items_file) if items_file else tuple,
        read_reviews=(
            partial(read_reviews, reviews_file, rating_map, date_parser) if reviews_file else tuple
        ),
        date_parser=date_parser,
    )


def read_member_export(
    files: Sequence[InputFile], scale_config: ScaleConfig
) -> MemberExport | None:
    """Read one member's export from a site like this one: a directory for each catalogue."""
    directories = [
        cast(InputFile, file.parent) for file in files if file.name.lower() == "items.csv"
    ]
    if not directories:
        return None
    items = [
        item
        for directory in directories
        for item in _read_catalogue_directory(directory, scale_config)
    ]
    return MemberExport("An export from a site like this one", schema_type=None, items=items)


def read_items(file: InputFile) -> Iterator[ItemDraft]:
    """Yield each item once. A row may be repeated, but two different rows may not share an id."""
    reader = CSVReader(file, _REQUIRED_ITEM_COLUMNS)
    first_row_by_id: dict[str, tuple[int, int]] = {}
    for line_number, row in reader.read_rows():
        row_hash = hash(tuple(row.values()))
        first_line_number, first_row_hash = first_row_by_id.setdefault(
            normalise_external_id(row["item"]), (line_number, row_hash)
        )
        with reader.add_line_context(line_number):
            if row_hash != first_row_hash:
                raise InputError(f"the item {row['item']!r} is also on line {first_line_number}.")
            draft = _parse_item(row)
        if line_number == first_line_number:
            yield draft


def read_reviews(
    file: InputFile, rating_map: RatingMap, date_parser: DateParser
) -> Iterator[ReviewRow]:
    """Yield the rows of reviews.csv. Dates are reliable once `date_parser` has seen them all."""
    reader = CSVReader(file, _REQUIRED_REVIEW_COLUMNS, any_of_columns=("rating", "text"))
    for line_number, row in reader.read_rows():
        try:  # `add_line_context` is too slow to enter for each of millions of rows.
            title = row.get("title", "")
            text = row.get("text", "")
            validate_review_length(title, text)
            external_member_id = parse_identifier(row["user"], "user", MAX_SOURCE_ID_LENGTH)
            external_item_id = parse_identifier(row["item"], "item", MAX_ITEM_ID_LENGTH)
            stars = rating_map[row.get("rating", "")]
            date = date_parser.parse(cell) if (cell := row.get("date")) else None
            is_spoiler = parse_boolean(cell, "spoiler") if (cell := row.get("spoiler")) else None
            is_hidden = parse_boolean(cell, "hidden") if (cell := row.get("hidden")) else None
            changed_at = date_parser.parse(cell) if (cell := row.get("changed")) else None
        except InputError as error:
            raise reader.build_line_error(line_number, str(error)) from None
        yield ReviewRow(  # Keyword arguments are measurably slower here.
            external_member_id,
            external_item_id,
            line_number,
            stars,
            date,
            title,
            text,
            is_spoiler,
            is_hidden,
            changed_at,
        )
    date_parser.validate_order(file.name)


def escape_separators(name: str) -> str:
    """Escape a category name or attribute value for a cell that holds several."""
    return re.sub(r"[\\|>]", r"\\\g<0>", name)


def _read_catalogue_directory(
    directory: InputFile, scale_config: ScaleConfig
) -> list[ImportedItem]:
    items_by_id = {
        draft.source_id: ImportedItem(draft, catalogue_slug=directory.name)
        for draft in read_items(directory / "items.csv")
    }
    if (reviews_file := directory / "reviews.csv").exists():
        rating_map = scale_config.build_rating_map()
        rows = read_in_two_passes(partial(read_reviews, reviews_file, rating_map, DateParser()))
        if len({row.external_member_id for row in rows}) > 1:
            raise InputError("reviews.csv holds the reviews of more than one member.")
        for row in rows:
            if (item := items_by_id.get(row.external_item_id)) is None:
                raise InputError(
                    f"reviews.csv, line {row.line_number}: items.csv has no such item."
                )
            review = ImportedReview(row.stars, row.title, row.text, row.is_spoiler, row.date)
            item.reviews.append(review)
            if row.changed_at:  # The same values with a later date set `Review.changed_at`.
                item.reviews.append(review._replace(date=row.changed_at))
    if (watchlist_file := directory / "to-see.csv").exists():
        for _, watchlist_row in CSVReader(watchlist_file, ["item"]).read_rows():
            if item := items_by_id.get(watchlist_row["item"]):
                item.is_on_watchlist = True
    return list(items_by_id.values())


def _parse_item(row: CSVRow) -> ItemDraft:
    parse_identifier(row["title"], "title", MAX_ITEM_TITLE_LENGTH)  # A title is required too.
    fields: dict[str, str | float] = {
        column: parse_text(row[column], column, max_length)
        for column, max_length in _MAX_LENGTH_BY_COLUMN.items()
        if row.get(column)
    }
    for column, (minimum, maximum) in _BOUNDS_BY_COLUMN.items():
        value = parse_bounded_number(row.get(column, ""), column, minimum, maximum)
        if value is not None:
            fields[column] = int(value) if column == "year" else value
    return ItemDraft(
        source_id=parse_identifier(row["item"], "item", MAX_ITEM_ID_LENGTH),
        fields=fields,
        categories=[
            path
            for raw_path in _split_values(row.get("categories", ""), "category")
            if (path := _parse_category_path(raw_path))
        ],
        attributes={
            column: [
                _parse_name(raw_value, column, MAX_ATTRIBUTE_VALUE_LENGTH)
                for raw_value in _split_values(cell, column)
            ]
            for column, cell in row.items()
            if cell and _is_attribute_column(column)
        },
        slug=slugify(row.get("slug", ""), allow_unicode=True)[:_MAX_SLUG_LENGTH],
        is_published=parse_boolean(row.get("published", ""), "published") is not False,
    )


@lru_cache
def _is_attribute_column(column: str) -> bool:
    return column not in _NON_ATTRIBUTE_COLUMNS and bool(slugify(column, allow_unicode=True))


def _parse_category_path(raw_path: str) -> CategoryPath:
    path = tuple(
        _parse_name(name, "category", MAX_CATEGORY_NAME_LENGTH)
        for name in _split_escaped(raw_path, ">")
    )
    if len(path) > MAX_TREE_DEPTH:
        raise InputError(f"a category is {len(path)} levels deep; the most is {MAX_TREE_DEPTH}.")
    return path


def _parse_name(escaped_name: str, column: str, max_length: int) -> str:
    """Reverse `escape_separators`, and collapse whitespace."""
    name = re.sub(r"\\([\\|>])", r"\1", escaped_name)
    return parse_text(" ".join(name.split()), column, max_length)


def _split_values(cell: str, column: str) -> list[str]:
    values = _split_escaped(cell, "|")
    if len(values) > MAX_VALUES_PER_CELL:
        raise InputError(
            f"the {column} cell has {len(values)} values; the most is {MAX_VALUES_PER_CELL}."
        )
    return values


def _split_escaped(text: str, separator: str) -> list[str]:
    """Split `text` at each unescaped `separator`. Escapes are kept, and blank parts dropped."""
    if "\\" in text:
        parts = re.findall(rf"(?:\\.?|[^\\{separator}])+", text, re.DOTALL)
    else:
        parts = text.split(separator)
    return [part for part in parts if part.strip()]
