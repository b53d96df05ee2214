"""A tolerant reader for CSV files exported by spreadsheets and other sites.

It detects the delimiter and the header row, and decompresses `.gz` files. Errors are raised as
`InputError`, in plain English, because members see them on the upload page.
"""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from reviewsite.core.csv_escaping import unescape_formula
from reviewsite.core.exceptions import InputError

InputFile = Path | zipfile.Path
CSVRow = dict[str, str]
"""Stripped, unescaped cells by lower-case column name."""

MAX_LINE_LENGTH = 1_000_000
_MAX_HEADER_LINE_NUMBER = 20
_DELIMITERS = ",;\t"

csv.field_size_limit(MAX_LINE_LENGTH)


class MissingHeaderError(InputError):
    """No line has the required columns. The file may be valid CSV in another format."""


@dataclass(frozen=True)
class _Header:
    line_number: int
    delimiter: str
    columns: list[str]


@dataclass(frozen=True)
class CSVReader:
    """A reader of `file`. The header is the first line that has all of `required_columns`."""

    file: InputFile
    required_columns: Sequence[str]
    any_of_columns: Sequence[str] = ()
    """If not empty, the header must also have at least one of these."""
    keep_blank_rows: bool = False

    def read_columns(self) -> set[str]:
        with self.open_lines() as lines:
            return set(self._read_header(lines).columns)

    def read_rows(self) -> Iterator[tuple[int, CSVRow]]:
        """Yield the number of each row's first line, and the row."""
        with self.open_lines() as lines:
            header = self._read_header(lines)
            columns = header.columns
            column_count = len(columns)
            reader = csv.reader(
                lines, delimiter=header.delimiter, skipinitialspace=True, strict=True
            )
            line_number = header.line_number + 1
            try:
                for cells in reader:
                    if len(cells) != column_count:
                        cells = self._pad_or_trim_cells(cells, column_count, line_number)
                    row = dict(zip(columns, map(str.strip, cells), strict=True))
                    if "'" in "".join(cells):  # Most rows have nothing to unescape.
                        row = {column: unescape_formula(cell) for column, cell in row.items()}
                    if self.keep_blank_rows or any(row.values()):
                        yield line_number, row
                    line_number = header.line_number + reader.line_num + 1
            except csv.Error as error:
                message = f"its quotation marks do not pair up ({error})."
                raise self.build_line_error(line_number, message) from None

    @contextmanager
    def open_lines(self, encoding: str = "utf-8-sig") -> Iterator[Iterator[str]]:
        """Yield an iterator of the decoded lines. Read errors in the block become `InputError`."""
        is_gzipped = self.file.name.lower().endswith(".gz")
        try:
            with self.file.open("rb") as raw_stream:
                byte_stream = gzip.open(raw_stream) if is_gzipped else raw_stream  # noqa: SIM115
                with io.TextIOWrapper(byte_stream, encoding=encoding) as text_stream:
                    yield self._iterate_lines(text_stream)
        except UnicodeDecodeError:
            raise self._build_encoding_error() from None
        except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"{self.file.name} cannot be read: {cause}.") from None

    @contextmanager
    def add_line_context(self, line_number: int) -> Iterator[None]:
        """Prefix any `InputError` raised in the block with the file name and `line_number`."""
        try:
            yield
        except InputError as error:
            raise self.build_line_error(line_number, str(error)) from None

    def build_line_error(self, line_number: int, message: str) -> InputError:
        return InputError(f"{self.file.name}, line {line_number}: {message}")

    def _read_header(self, lines: Iterator[str]) -> _Header:
        """Consume `lines` up to and including the header, which may follow a title or notes."""
        for line_number, line in enumerate(islice(lines, _MAX_HEADER_LINE_NUMBER), start=1):
            for delimiter in _DELIMITERS:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
                columns = [cell.strip().lower() for cell in cells]
                if set(self.required_columns) <= set(columns):
                    while not columns[-1]:
                        columns.pop()
                    self._validate_columns(columns, line_number)
                    return _Header(line_number, delimiter, columns)
        raise MissingHeaderError(
            f"{self.file.name} needs a header row with the columns: "
            f"{', '.join(self.required_columns)}. "
            "Cells are separated by commas, semicolons or tabs."
        )

    def _validate_columns(self, columns: list[str], line_number: int) -> None:
        for column in columns:
            if column and columns.count(column) > 1:
                raise self.build_line_error(line_number, f"two columns are named {column!r}.")
        if self.any_of_columns and set(self.any_of_columns).isdisjoint(columns):
            message = f"no column is named {' or '.join(self.any_of_columns)}."
            raise self.build_line_error(line_number, message)

    def _pad_or_trim_cells(
        self, cells: list[str], column_count: int, line_number: int
    ) -> list[str]:
        """Return exactly `column_count` cells. Any surplus cells must be blank."""
        if any(map(str.strip, cells[column_count:])):
            raise self.build_line_error(
                line_number,
                f"it has {len(cells)} cells, but the header has {column_count}. "
                "Put quotation marks around a cell that holds the separator.",
            )
        return (cells + [""] * column_count)[:column_count]

    def _iterate_lines(self, text_stream: IO[str]) -> Iterator[str]:
        """Yield lines, rejecting binary data and any line too long to buffer."""
        while line := text_stream.readline(MAX_LINE_LENGTH):
            if len(line) == MAX_LINE_LENGTH:
                raise InputError(
                    f"{self.file.name} has a line over {MAX_LINE_LENGTH:,} characters."
                )
            if "\0" in line:
                raise self._build_encoding_error()
            yield line

    def _build_encoding_error(self) -> InputError:
        return InputError(
            f'{self.file.name} is not text in the UTF-8 encoding. Save it as "CSV UTF-8".'
        )
