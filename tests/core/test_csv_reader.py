import csv

from hypothesis import given
from hypothesis import strategies as st

from reviewsite.core.csv_escaping import escape_formula
from reviewsite.core.csv_reader import CSVReader
from reviewsite.core.exceptions import InputError

text_cells = st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=8)
formula_like_cells = st.text("'=-1a", max_size=4)
cells = text_cells.map(str.strip) | formula_like_cells


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t"))
def test_escaped_rows_round_trip_with_any_delimiter(tmp_path, rows, delimiter):
    path = tmp_path / "table.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows(
            map(escape_formula, row) for row in [("user", "item"), *rows]
        )
    reader = CSVReader(path, ["user", "item"], keep_blank_rows=True)
    assert [(row["user"], row["item"]) for _, row in reader.read_rows()] == rows


@given(st.binary(max_size=40), st.sampled_from(["table.csv", "table.csv.gz"]))
def test_arbitrary_bytes_give_rows_or_an_error_that_names_the_file(tmp_path, data, file_name):
    path = tmp_path / file_name
    path.write_bytes(b"user,item\n" + data)
    try:
        rows = [row for _, row in CSVReader(path, ["user"]).read_rows()]
    except InputError as error:
        assert file_name in str(error)  # noqa: PT017
    else:
        assert all(row.keys() == {"user", "item"} for row in rows)
