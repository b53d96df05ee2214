import csv
from pathlib import Path

import pytest
from django.conf import settings
from django.core.management import CommandError
from PIL import Image

from reviewsite.catalogue.models import Item
from tests.commands import run_command

SCALE_FLAGS = ("--scale", -10, 10)


@pytest.fixture
def data_directory(tmp_path):
    """Two clusters of four items. Each member gives every item of one cluster the top rating."""
    directory = tmp_path / "files"
    directory.mkdir()
    item_lines = "".join(f"{item},Film {item}\n" for item in range(8))
    (directory / "items.csv").write_text(f"item,title\n{item_lines}")
    review_lines = "".join(
        f"{member},{member % 2 * 4 + offset},10\n" for member in range(40) for offset in range(4)
    )
    (directory / "reviews.csv").write_text(f"user,item,rating\n{review_lines}")
    return directory


def read_files(directory):
    return {path.name: path.read_bytes() for path in Path(directory).iterdir()}


def test_data_flag_equals_an_import_and_leaves_the_site_unchanged(
    movie_catalogue, data_directory, tmp_path, monkeypatch
):
    temporary_directory = tmp_path / "temporary"
    temporary_directory.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary_directory))
    monkeypatch.chdir(tmp_path)
    site_paths = set(Path(settings.DATA_DIR).rglob("*"))
    report, _ = run_command("evaluate", "farams", "--data", "files", *SCALE_FLAGS, "--splits", 2)
    assert not Item.objects.exists()
    assert set(Path(settings.DATA_DIR).rglob("*")) == site_paths
    assert list(temporary_directory.iterdir()) == []

    run_command("import_data", data_directory, "--catalogue", "movies", *SCALE_FLAGS)
    stdout, stderr = run_command(
        "evaluate", "farams", "--catalogue", "movies", "--splits", 2, "--out", "from-site"
    )
    assert stdout == report
    assert stderr == "The CSV files and plots are in from-site.\n"
    files = read_files("evaluation/farams")
    assert files == read_files("from-site")
    assert {"rivals.csv", "rivals.svg"} <= files.keys()
    rows = csv.DictReader(files["rivals.csv"].decode().splitlines())
    assert {row["mean"] for row in rows if row["model"] == "farams"} == {"1"}
    assert "No item has a category" in report
    assert "leave 100.0% of the lists short of 50, and 0.0% empty" in report


def test_plots_can_be_png(data_directory, tmp_path):
    flags = (*SCALE_FLAGS, "--splits", 2, "--plots", "png", "--out", tmp_path / "out")
    run_command("evaluate", "farams", "--data", data_directory, *flags)
    assert {path.suffix for path in (tmp_path / "out").iterdir()} == {".csv", ".png"}
    with Image.open(tmp_path / "out/rivals.png") as image:
        assert (image.format, image.size) == ("PNG", (650, 380))


def test_invalid_data_prints_only_the_import_error(data_directory, tmp_path, capfd):
    with pytest.raises(SystemExit) as exit_info:
        run_command("evaluate", "farams", "--data", data_directory, "--out", tmp_path / "out")
    [message] = capfd.readouterr().err.splitlines()
    assert "reviews.csv, line 2: the rating 10 is outside the scale" in message
    assert exit_info.value.code == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("farams", "--catalogue SLUG, or --data PATH"),
        ("magic --catalogue movies", "invalid choice"),
        ("farams --catalogue books", "There is no catalogue 'books'"),
        ("farams --catalogue movies --scale 1 5", "--scale requires --data"),
        ("farams --catalogue movies --attributes cast", "--attributes requires the clare"),
        ("pref --catalogue movies --ratings 9", "--ratings requires the farams or clare"),
        ("farams --catalogue movies --splits 1", "1 is not from 2 to 20"),
        ("farams --catalogue movies --out files/items.csv/out", "Cannot write in"),
        ("pref --data nowhere", "nowhere does not exist"),
        ("compare --catalogue movies", "needs at least 300 ratings; the data has 0"),
    ],
)
def test_invalid_arguments_raise_an_error_and_write_nothing(
    movie_catalogue, data_directory, monkeypatch, arguments, message
):
    monkeypatch.chdir(data_directory.parent)
    with pytest.raises(CommandError, match=message):
        run_command("evaluate", *arguments.split())
    assert not Path("evaluation").exists()
