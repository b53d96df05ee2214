"""Lists the files of an import, and detects their format."""

import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.csv_reader import InputFile
from reviewsite.core.exceptions import InputError
from reviewsite.transfer.formats import google_maps, imdb, letterboxd, movielens, native, tmdb
from reviewsite.transfer.formats.records import (
    ATTRACTION_SCHEMA_TYPE,
    MOVIE_SCHEMA_TYPE,
    MemberExport,
    SourceDataset,
)
from reviewsite.transfer.parsers import ScaleBounds, ScaleConfig

type FilesByDepth = list[list[InputFile]]
"""Element 0 holds the files of the top directory, element 1 those one level down, and so on."""

MAX_ZIP_ENTRIES = 10_000

_MAX_DIRECTORY_DEPTH = 4
_MAX_DIRECTORIES_PER_DEPTH = 100
_SPREADSHEET_ENTRY_NAMES = {"xl/workbook.xml", "content.xml"}
_THIRD_PARTY_EXPORT_READERS = (
    letterboxd.read_member_export,
    imdb.read_member_export,
    tmdb.read_member_export,
    google_maps.read_member_export,
)


@contextmanager
def open_input_files(path: Path, max_unpacked_bytes: int) -> Iterator[FilesByDepth]:
    """Yield the files of `path`, which is a directory, a zip archive or a single file."""
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if path.is_dir():
        yield _list_files_by_depth(path)
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        try:
            with zipfile.ZipFile(path) as archive:
                _validate_archive(archive, path.name, max_unpacked_bytes)
                yield _list_files_by_depth(zipfile.Path(archive))
        except (zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
            raise InputError(f"{path.name} cannot be read: {error}.") from None
    else:
        yield [[path]]


def detect_dataset(files_by_depth: FilesByDepth, scale_config: ScaleConfig) -> SourceDataset:
    if dataset := _apply_readers(files_by_depth, scale_config, movielens.detect_dataset):
        return dataset
    # Before the native format, because Letterboxd's export has a reviews.csv too.
    if export := _apply_readers(files_by_depth, scale_config, *_THIRD_PARTY_EXPORT_READERS):
        raise InputError(
            f"This is one person’s {export.format_label} export. Name its owner with --member."
        )
    if dataset := _apply_readers(files_by_depth, scale_config, native.detect_dataset):
        return dataset
    raise InputError(
        "This holds neither items.csv (with the columns item and title), nor reviews.csv (with "
        "user and item), nor MovieLens."
    )


def read_member_export(
    files_by_depth: FilesByDepth, file_scale: ScaleBounds | None = None
) -> MemberExport:
    """Detect and read one member's export.

    Gzipped files are ignored, because their unpacked size cannot be checked in advance.
    """
    uncompressed_files: FilesByDepth = [
        [file for file in files if not file.name.lower().endswith(".gz")]
        for files in files_by_depth
    ]
    if export := _apply_readers(
        uncompressed_files,
        ScaleConfig(file_scale=file_scale),
        *_THIRD_PARTY_EXPORT_READERS,
        native.read_member_export,
    ):
        return export
    raise InputError(
        "This is not an export from Letterboxd, IMDb, TMDB, Google Maps or a site like this one. "
        "Send it as it was downloaded."
    )


def validate_schema_type(data: SourceDataset | MemberExport, catalogue: Catalogue) -> None:
    """Reject films for a catalogue of places, and places for a catalogue of films."""
    if {data.schema_type, catalogue.schema_type} == {MOVIE_SCHEMA_TYPE, ATTRACTION_SCHEMA_TYPE}:
        raise InputError(f"A {data.format_label} export does not belong in {catalogue}.")


def _apply_readers[Result: (SourceDataset, MemberExport)](
    files_by_depth: FilesByDepth,
    scale_config: ScaleConfig,
    *readers: Callable[[Sequence[InputFile], ScaleConfig], Result | None],
) -> Result | None:
    """Return the result of the one reader that recognises files at the smallest depth.

    Deeper files are ignored, which excludes directories such as Letterboxd's `deleted/`.
    """
    for files in files_by_depth:
        results = [result for reader in readers if (result := reader(files, scale_config))]
        if len(results) > 1:
            first_label, second_label, *_ = (result.format_label for result in results)
            raise InputError(
                f"This holds both {first_label} and {second_label}. Send one at a time."
            )
        if results:
            return results[0]
    return None


def _validate_archive(archive: zipfile.ZipFile, file_name: str, max_unpacked_bytes: int) -> None:
    entries = archive.infolist()
    unpacked_bytes = sum(entry.file_size for entry in entries)
    if len(entries) > MAX_ZIP_ENTRIES or unpacked_bytes > max_unpacked_bytes:
        raise InputError(
            f"A zip can hold {MAX_ZIP_ENTRIES:,} files, "
            f"and {max_unpacked_bytes // 10**6:,} MB once unpacked."
        )
    if any(entry.flag_bits & 1 for entry in entries):  # Bit 0 marks an encrypted entry.
        raise InputError(f"{file_name} has a password. Zip its files without one.")
    if not _SPREADSHEET_ENTRY_NAMES.isdisjoint(archive.namelist()):
        raise InputError(f'{file_name} is a spreadsheet. Save it as "CSV UTF-8".')


def _list_files_by_depth(root: InputFile) -> FilesByDepth:
    """Walk `root` breadth first, skipping hidden names and those such as `__MACOSX`."""
    files_by_depth: FilesByDepth = []
    directories = [root]
    for _ in range(_MAX_DIRECTORY_DEPTH):
        entries: list[InputFile] = []
        for directory in directories:
            entries += sorted(directory.iterdir(), key=str)
        entries = [entry for entry in entries if not entry.name.startswith((".", "__"))]
        files_by_depth.append([entry for entry in entries if entry.is_file()])
        directories = [entry for entry in entries if entry.is_dir()][:_MAX_DIRECTORIES_PER_DEPTH]
    return files_by_depth
