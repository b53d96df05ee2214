import csv
import json

import pytest
from django.core.management import CommandError

from sentiment.engine.registry import RATING_MODELS
from sentiment.models import Analysis, Feature
from tests.commands import run_command
from tests.factories import create_item, create_review

HEADER_WITH_IDS = ("user", "item", "text")


@pytest.fixture
def run_analyse(movie_catalogue, tmp_path):
    """Return a function that runs the command on CSV rows, and returns the parsed JSON lines."""

    def run_on_rows(*rows, header=("text",), model="blend"):
        path = tmp_path / "texts.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *rows])
        stdout, _ = run_command("analyse", path, "--catalogue=movies", "--model", model)
        return [json.loads(line) for line in stdout.splitlines()]

    return run_on_rows


def test_output_keeps_original_wording_and_stores_nothing(run_analyse):
    [result] = run_analyse(["The SONGS weren’t very good."])
    assert result["opinions"] == [
        {"feature": "SONGS", "opinion": "weren’t very good", "polarity": "negative"}
    ]
    assert result["rating"] < 3
    assert not Analysis.objects.exists()


@pytest.mark.parametrize("model", RATING_MODELS)
def test_every_row_gets_one_line_on_an_empty_site(run_analyse, model):
    rows = [["", "", ""], ["nobody", "nothing", "Great\u2028fun."]]
    results = run_analyse(*rows, header=HEADER_WITH_IDS, model=model)
    assert [bool(result["opinions"]) for result in results] == [False, True]
    assert results[0]["rating"] is None


def test_overlong_text_is_rejected_with_its_line_number(run_analyse):
    with pytest.raises(CommandError, match=r"line 3.*20,000"):
        run_analyse(["Good."], ["x" * 20_001])


def test_command_form_preview_and_saved_review_agree(run_analyse, movie_catalogue, client, member):
    item = create_item(movie_catalogue, "Fargo")
    for stars, training_text in [(5, "A wonderful film."), (2, "A weak film.")] * 10:
        create_review(item, stars, training_text)
    run_command("train")
    text = "Fargo is wonderful, though the ending is weak."

    [result] = run_analyse(["reader", "Fargo", text], header=HEADER_WITH_IDS)
    context = client.post("/movies/fargo/review/preview/", {"text": text}).context
    review = create_review(item, None, text, member)
    run_command("train")

    assert result["rating"] == pytest.approx(Analysis.objects.get(review=review).stars, abs=0.05)
    assert abs(context["suggested_stars"] - result["rating"]) <= 0.25
    assert [(opinion.feature_text, opinion.opinion_text) for opinion in context["opinions"]] == [
        (opinion["feature"], opinion["opinion"]) for opinion in result["opinions"]
    ]


def test_feature_rule_weight_changes_the_pref_rating(run_analyse, movie_catalogue):
    item = create_item(movie_catalogue, "Fargo")
    for stars, text in [(5, "It is wonderful."), (1, "It is weak.")] * 5:
        create_review(item, stars, text)
    run_command("train", "--model", "pref")
    row = ["The music is wonderful. The plot is weak."]
    assert run_analyse(row, model="pref")[0]["rating"] == pytest.approx(3)

    rule = Feature(catalogue=movie_catalogue, name="plots", weight=3)
    rule.full_clean(exclude=["keys"])
    rule.save()
    assert run_analyse(row, model="pref")[0]["rating"] < 2


def test_rating_of_the_matching_stored_review_is_withheld(run_analyse, movie_catalogue, member):
    item = create_item(movie_catalogue, "Fargo")
    create_review(item, 1, "It is wonderful.", member)
    create_review(item, 5, "It is wonderful.")
    run_command("train", "--model", "pref")
    row = ["reader", "Fargo", "It is wonderful."]
    assert run_analyse(row, header=HEADER_WITH_IDS, model="pref")[0]["rating"] == 5
