"""Limits and helper functions that the format readers share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePath

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.models import MAX_CATEGORY_NAME_LENGTH, MAX_ITEM_TITLE_LENGTH
from reviewsite.core.csv_reader import CSVReader, InputFile, MissingHeaderError
from reviewsite.core.exceptions import InputError

MAX_MEMBER_EXPORT_ROWS = 100_000
MAX_ITEM_ID_LENGTH = 120
MAX_PROVIDER_ID_LENGTH = 20
"""Of an IMDb or TMDB id."""
TELEVISION_SKIP_REASON = "It is television, not a film."

_CSV_EXTENSIONS = ("csv", "tsv", "txt", "gz", "bak")


def build_item_draft(
    title: str,
    *,
    source_id: str = "",
    categories: Iterable[str] = (),
    attributes: Mapping[str, Sequence[str]] | None = None,
    **fields: str | float | None,
) -> ItemDraft:
    """Return a draft without the empty values of `fields`, `categories` and `attributes`.

    `fields` are `Item` fields, and `categories` are names of root categories. `title` and the
    category names are truncated to fit their columns.
    """
    non_empty_fields = {name: value for name, value in fields.items() if value not in (None, "")}
    return ItemDraft(
        source_id=source_id,
        fields={"title": " ".join(title.split())[:MAX_ITEM_TITLE_LENGTH], **non_empty_fields},
        categories=[(name[:MAX_CATEGORY_NAME_LENGTH],) for name in categories if name],
        attributes={name: values for name, values in (attributes or {}).items() if values},
    )


def format_non_film_skip_reason(title_type: str) -> str:
    return f"It is no film, but {title_type[:40]!r}."


def detect_columns(file: InputFile, *required_columns: str) -> set[str]:
    """Return the columns of `file` if it is a CSV file with `required_columns`, else set()."""
    extension = PurePath(file.name.lower()).suffix.removeprefix(".")
    if extension.isalpha() and extension not in _CSV_EXTENSIONS:
        return set()
    try:
        return CSVReader(file, required_columns).read_columns()
    except MissingHeaderError:
        return set()


def find_file_by_name(files: Sequence[InputFile], *names: str) -> InputFile | None:
    """Return the file whose lower-case name is in `names`. Two matches are an `InputError`."""
    matches = [file for file in files if file.name.lower() in names]
    if len(matches) > 1:
        raise InputError(f"There is both {matches[0].name} and {matches[1].name}. Keep one.")
    return matches[0] if matches else None


def validate_export_row_count(row_count: int) -> None:
    if row_count > MAX_MEMBER_EXPORT_ROWS:
        raise InputError(f"A member’s file can have {MAX_MEMBER_EXPORT_ROWS:,} rows.")


def read_in_two_passes[Row](read_rows: Callable[[], Iterable[Row]]) -> list[Row]:
    """Return the rows of a member's file from the second call of `read_rows`.

    The first call enforces the row limit, and lets its `DateParser` infer the date order.
    """
    for row_count, _ in enumerate(read_rows(), start=1):
        validate_export_row_count(row_count)
    return list(read_rows())
