"""Reader for MovieLens as it is downloaded: 100K, 1M, 10M and the CSV datasets.

MovieLens ratings are already stars, so they are not rescaled.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from reviewsite.accounts.models import MAX_SOURCE_ID_LENGTH
from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.external_ids import normalise_external_id
from reviewsite.catalogue.models import MAX_ATTRIBUTE_VALUE_LENGTH, MAX_ITEM_TITLE_LENGTH
from reviewsite.core.csv_reader import CSVReader, InputFile
from reviewsite.core.exceptions import InputError
from reviewsite.transfer.formats.common import (
    MAX_ITEM_ID_LENGTH,
    MAX_PROVIDER_ID_LENGTH,
    build_item_draft,
    detect_columns,
    find_file_by_name,
)
from reviewsite.transfer.formats.records import MOVIE_SCHEMA_TYPE, ReviewRow, SourceDataset
from reviewsite.transfer.parsers import DateParser, RatingMap, ScaleConfig, parse_identifier

_GENRES_OF_100K = (
    *("", "Action", "Adventure", "Animation", "Children's", "Comedy", "Crime", "Documentary"),
    *("Drama", "Fantasy", "Film-Noir", "Horror", "Musical", "Mystery", "Romance", "Sci-Fi"),
    *("Thriller", "War", "Western"),
)
"""In the order of the genre flags in u.item. The first flag means "unknown"."""
_TITLE_AND_YEAR_PATTERN = re.compile(r"(?P<title>.+?) *\((?P<year>\d{4})[-–]?\d*\)(?: \(V\))?")
_TRAILING_ARTICLE_PATTERN = re.compile(
    r"(?P<title>[^(]+), (?P<article>The|An?|L[aeo]s?|L'|Il|El|Der|Die|Das|Une?)(?= \(|:|$)"
)
_MAX_TAGS_PER_MOVIE = 15
_MAX_IMDB_NUMBER_LENGTH = 12

type _NumberedCells = Iterator[tuple[int, Sequence[str]]]
"""The line number and the cells of each line of a file."""


def detect_dataset(files: Sequence[InputFile], scale_config: ScaleConfig) -> SourceDataset | None:
    return _detect_headerless_dataset(files, scale_config) or _detect_csv_dataset(
        files, scale_config
    )


def parse_title_and_year(raw_title: str) -> tuple[str, int | None]:
    """Parse "Matrix, The (1999)" as ("The Matrix", 1999).

    The article of an alternative title in brackets is moved too.
    """
    title = raw_title.strip()
    year = None
    if match := _TITLE_AND_YEAR_PATTERN.fullmatch(title):
        title = match["title"]
        year = int(match["year"])
    title = "".join(
        _TRAILING_ARTICLE_PATTERN.sub(r"\g<article> \g<title>", segment, count=1)
        for segment in re.split(r"(?<=\()|(?=\))", title)
    )
    return title.replace("L' ", "L'"), year


def _detect_headerless_dataset(
    files: Sequence[InputFile], scale_config: ScaleConfig
) -> SourceDataset | None:
    """Recognise 100K, 1M and 10M by their file names."""
    movies_file = find_file_by_name(files, "u.item", "movies.dat")
    ratings_file = find_file_by_name(files, "u.data", "ratings.dat")
    if (first_file := movies_file or ratings_file) is None:
        return None
    if first_file.name.lower().startswith("u."):
        edition = "100K"
        read_movies = _read_100k_movies
    elif find_file_by_name(files, "tags.dat"):
        edition = "10M"
        read_movies = partial(_read_dat_movies, encoding="utf-8")
    else:
        edition = "1M"
        read_movies = partial(_read_dat_movies, encoding="latin-1")
    separator = "\t" if edition == "100K" else "::"
    return _build_dataset(
        edition,
        scale_config,
        read_items=partial(read_movies, movies_file) if movies_file else tuple,
        ratings_file=ratings_file,
        read_rating_cells=partial(_read_delimited_lines, separator=separator, cell_count=4),
    )


def _detect_csv_dataset(
    files: Sequence[InputFile], scale_config: ScaleConfig
) -> SourceDataset | None:
    """Recognise the CSV datasets by their columns."""
    movies_file = _find_file_by_columns(files, "movieid", "title")
    ratings_file = _find_file_by_columns(files, "userid", "movieid", "rating")
    if not (movies_file or ratings_file):
        return None
    # A file with the usual name but a wrong header must cause an error, and not be ignored.
    movies_file = movies_file or find_file_by_name(files, "movies.csv")
    ratings_file = ratings_file or find_file_by_name(files, "ratings.csv")
    links_file = _find_file_by_columns(files, "movieid", "imdbid")
    tags_file = _find_file_by_columns(files, "userid", "movieid", "tag")
    return _build_dataset(
        "latest",
        scale_config,
        read_items=(
            partial(_read_csv_movies, movies_file, links_file, tags_file) if movies_file else tuple
        ),
        ratings_file=ratings_file,
        read_rating_cells=_read_csv_rating_cells,
    )


def _find_file_by_columns(files: Sequence[InputFile], *columns: str) -> InputFile | None:
    return next((file for file in files if detect_columns(file, *columns)), None)


def _build_dataset(
    edition: str,
    scale_config: ScaleConfig,
    *,
    read_items: Callable[[], Iterable[ItemDraft]],
    ratings_file: InputFile | None,
    read_rating_cells: Callable[[InputFile], _NumberedCells],
) -> SourceDataset:
    rating_map = scale_config.build_rating_map()
    date_parser = DateParser()
    return SourceDataset(
        format_label=f"MovieLens {edition}",
        source=f"ml-{edition.lower()}",
        read_items=read_items,
        read_reviews=(
            partial(_read_ratings, ratings_file, read_rating_cells, rating_map, date_parser)
            if ratings_file
            else tuple
        ),
        schema_type=MOVIE_SCHEMA_TYPE,
        date_parser=date_parser,
    )


def _read_100k_movies(file: InputFile) -> Iterator[ItemDraft]:
    for line_number, cells in _read_delimited_lines(file, "|", cell_count=24, encoding="latin-1"):
        movie_id, raw_title, _release_date, _video_date, _imdb_url, *genre_flags = cells
        genres = [
            genre for genre, flag in zip(_GENRES_OF_100K, genre_flags, strict=True) if flag == "1"
        ]
        with CSVReader(file, ()).add_line_context(line_number):
            yield _build_movie_draft(movie_id, raw_title, genres)


def _read_dat_movies(file: InputFile, encoding: str) -> Iterator[ItemDraft]:
    for line_number, cells in _read_delimited_lines(file, "::", cell_count=3, encoding=encoding):
        movie_id, raw_title, genres = cells
        with CSVReader(file, ()).add_line_context(line_number):
            yield _build_movie_draft(movie_id, raw_title, genres.split("|"))


def _read_csv_movies(
    movies_file: InputFile, links_file: InputFile | None, tags_file: InputFile | None
) -> Iterator[ItemDraft]:
    link_rows = CSVReader(links_file, ["movieid"]).read_rows() if links_file else ()
    links_by_movie_id = {normalise_external_id(row["movieid"]): row for _, row in link_rows}
    tag_counts_by_movie_id = _count_tags(tags_file) if tags_file else {}
    reader = CSVReader(movies_file, ["movieid", "title"])
    for line_number, row in reader.read_rows():
        movie_id = normalise_external_id(row["movieid"])
        links = links_by_movie_id.get(movie_id, {})
        tag_counts = tag_counts_by_movie_id.get(movie_id, Counter())
        with reader.add_line_context(line_number):
            yield _build_movie_draft(
                row["movieid"],
                row["title"],
                row.get("genres", "").split("|"),
                imdb_id=_format_imdb_id(links.get("imdbid", "")),
                tmdb_id=normalise_external_id(links.get("tmdbid", ""))[:MAX_PROVIDER_ID_LENGTH],
                keywords=[tag for tag, _ in tag_counts.most_common(_MAX_TAGS_PER_MOVIE) if tag],
            )


def _count_tags(tags_file: InputFile) -> Mapping[str, Counter[str]]:
    tag_counts_by_movie_id: dict[str, Counter[str]] = defaultdict(Counter)
    for _, row in CSVReader(tags_file, ["movieid", "tag"]).read_rows():
        tag = " ".join(row["tag"].lower().split())[:MAX_ATTRIBUTE_VALUE_LENGTH]
        tag_counts_by_movie_id[normalise_external_id(row["movieid"])][tag] += 1
    return tag_counts_by_movie_id


def _format_imdb_id(number: str) -> str:
    """Format 113277 as "tt0113277"."""
    return number and f"tt{normalise_external_id(number)[:_MAX_IMDB_NUMBER_LENGTH]:0>7}"


def _build_movie_draft(
    movie_id: str,
    raw_title: str,
    genres: Iterable[str],
    *,
    imdb_id: str = "",
    tmdb_id: str = "",
    keywords: Sequence[str] = (),
) -> ItemDraft:
    title, year = parse_title_and_year(parse_identifier(raw_title, "title", MAX_ITEM_TITLE_LENGTH))
    return build_item_draft(
        title,
        source_id=parse_identifier(movie_id, "film", MAX_ITEM_ID_LENGTH),
        categories=[genre for genre in genres if genre != "(no genres listed)"],
        attributes={"keyword": keywords},
        year=year,
        imdb_id=imdb_id,
        tmdb_id=tmdb_id,
    )


def _read_delimited_lines(
    file: InputFile, separator: str, cell_count: int, encoding: str = "utf-8-sig"
) -> _NumberedCells:
    """Read a file that has no header and no quoting."""
    reader = CSVReader(file, ())
    with reader.open_lines(encoding) as lines:
        for line_number, line in enumerate(lines, start=1):
            cells = line.strip().split(separator)
            if len(cells) == cell_count:
                yield line_number, cells
            elif line.strip():
                raise reader.build_line_error(
                    line_number, f"it has {len(cells)} cells, and not {cell_count}."
                )


def _read_csv_rating_cells(file: InputFile) -> _NumberedCells:
    for line_number, row in CSVReader(file, ["userid", "movieid", "rating"]).read_rows():
        yield line_number, (row["userid"], row["movieid"], row["rating"], row.get("timestamp", ""))


def _read_ratings(
    file: InputFile,
    read_cells: Callable[[InputFile], _NumberedCells],
    rating_map: RatingMap,
    date_parser: DateParser,
) -> Iterator[ReviewRow]:
    for line_number, (user_id, movie_id, rating, timestamp) in read_cells(file):
        try:  # `add_line_context` is too slow to enter for each of millions of rows.
            external_member_id = parse_identifier(user_id, "user", MAX_SOURCE_ID_LENGTH)
            external_item_id = parse_identifier(movie_id, "film", MAX_ITEM_ID_LENGTH)
            stars = rating_map[rating]
            date = date_parser.parse(timestamp)
        except InputError as error:
            raise CSVReader(file, ()).build_line_error(line_number, str(error)) from None
        yield ReviewRow(external_member_id, external_item_id, line_number, stars, date)
    date_parser.validate_order(file.name)
