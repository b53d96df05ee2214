"""The `train`, `recommend` and `predict` commands."""

import csv
import io

import pytest
from django.core.management import CommandError

from recommender.engine.registry import PREDICTOR_SPECS, RANKER_SPECS
from recommender.serving import ServingModels
from reviewsite.accounts.models import Origin
from reviewsite.accounts.services import get_or_create_source_members
from reviewsite.catalogue.models import Item
from tests.commands import run_command
from tests.factories import create_item, create_member, create_review, create_two_genre_ratings


@pytest.fixture
def items(movie_catalogue, member):
    """A trained catalogue, in which `member` has given three westerns five stars."""
    items = create_two_genre_ratings(movie_catalogue)
    for title in ("Western 1", "Western 2", "Western 3"):
        create_review(items[title], 5, member=member)
    run_command("train")
    return items


def run_csv_command(*arguments):
    stdout, _ = run_command(*arguments, "--catalogue", "movies")
    return list(csv.DictReader(io.StringIO(stdout)))


def get_recommended_titles(*flags):
    """Return the recommendations for the `member` fixture."""
    return [row["item"] for row in run_csv_command("recommend", *flags) if row["user"] == "reader"]


def get_recommended_users(*flags):
    return [row["user"] for row in run_csv_command("recommend", *flags)]


def write_pairs(directory, *lines):
    path = directory / "pairs.csv"
    path.write_text("\n".join(["user,item", *lines, ""]))
    return path


@pytest.mark.parametrize("model_name", ["blend", "farams", "clare"])
def test_member_who_likes_westerns_is_recommended_one(items, model_name):
    [title] = get_recommended_titles("--model", model_name, "-n", 1)
    assert title.startswith("Western")


def test_new_only_excludes_items_reviewed_since_training(items):
    assert get_recommended_titles("--new-only") == ["Western new", "Musical new"]
    create_review(items["Musical new"], text="Seen it.")
    assert get_recommended_titles("--new-only") == ["Western new"]


def test_unpublished_and_deleted_items_are_replaced_in_the_list(items):
    Item.objects.filter(id=items["Western 4"].id).update(is_published=False)
    items["Western new"].delete()
    assert [title.split()[0] for title in get_recommended_titles("-n", 3)] == ["Musical"] * 3


def test_named_model_has_no_fallback(items):
    create_member("newcomer")
    assert "newcomer" in get_recommended_users()
    assert "newcomer" not in get_recommended_users("--model", "farams")


def test_model_of_another_job_is_rejected(movie_catalogue):
    with pytest.raises(CommandError, match="invalid choice: 'pref'"):
        run_csv_command("recommend", "--model", "pref")


def test_unknown_catalogue_error_lists_the_valid_ones(movie_catalogue):
    with pytest.raises(CommandError, match="movies, attractions"):
        run_command("train", "--catalogue", "films")


def test_command_api_and_home_page_agree(items, client):
    api_rows = client.get("/api/v1/recommendations/?catalogue=movies&n=6").json()["results"]
    carousel = client.get("/").context["carousels"][0]
    assert [row["item"]["title"] for row in api_rows] == get_recommended_titles("-n", 6)
    assert [(card.item.title, card.explanation_text) for card in carousel.cards] == [
        (row["item"]["title"], row["reason"]) for row in api_rows
    ]


def test_predict_prints_one_row_for_each_input_row_in_order(items, tmp_path):
    path = write_pairs(tmp_path, "reader,Western 4", "nobody,Western 4", "", "reader,Nothing")
    rows = run_csv_command("predict", path)
    assert [row["user"] for row in rows] == ["reader", "nobody", "", "reader"]
    assert [row["rating"] for row in rows] == ["5.000", "", "", ""]


@pytest.mark.parametrize("model_name", RANKER_SPECS)
def test_recommend_works_on_an_empty_site(movie_catalogue, model_name):
    stdout, _ = run_command("recommend", "--catalogue", "movies", "--model", model_name)
    assert stdout == "user,item,rank,score\n"


def test_predict_works_on_an_empty_site(movie_catalogue, tmp_path):
    rows = run_csv_command("predict", write_pairs(tmp_path, "1,2"))
    assert rows == [{"user": "1", "item": "2", "rating": ""}]


def test_id_shared_by_two_sources_is_qualified(movie_catalogue, tmp_path):
    create_item(movie_catalogue, "Fargo")
    for source in ("a", "b"):
        get_or_create_source_members(f"movies:{source}", ["7"], Origin.IMPORTED)
    assert get_recommended_users() == ["a:7", "b:7"]
    with pytest.raises(CommandError, match=r"line 2.*a:7 or b:7"):
        run_csv_command("predict", write_pairs(tmp_path, "7,Fargo"))


def test_username_is_escaped_against_formula_injection(movie_catalogue):
    create_item(movie_catalogue, "Fargo")
    create_member("@sum")
    assert get_recommended_users() == ["'@sum"]


def test_local_username_does_not_shadow_an_imported_id(movie_catalogue):
    create_item(movie_catalogue, "Fargo")
    get_or_create_source_members("movies:a", ["7"], Origin.IMPORTED)
    create_member("7")
    assert get_recommended_users() == ["7", "site:7"]


def test_train_applies_options(items):
    run_command("train", "--model", "far", "--options", "least_confidence=0.9")
    assert get_recommended_titles("--model", "far") == []


def test_train_leaves_out_default_components_until_the_next_run(items, movie_catalogue):
    run_command("train", "--model", "blend", "--options", "without=ease,latent_rbf")
    models = ServingModels(movie_catalogue)
    assert models.ranker.config.without == ("ease",)
    assert models.predictor.config.without == ("latent_rbf",)
    run_command("train")
    assert ServingModels(movie_catalogue).ranker.config.without == ()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--model far --options length=2", "Invalid options for far: unknown option 'length'"),
        ("--model blend --options without=magic", "Invalid options for blend: .*'magic'"),
        ("--model pref --options crisp=yes", "--options requires a --model"),
        ("--options crisp=yes", "--options requires a --model"),
    ],
)
def test_train_rejects_invalid_options(movie_catalogue, flags, message):
    create_item(movie_catalogue, "Fargo")
    with pytest.raises(CommandError, match=message):
        run_command("train", *flags.split())


@pytest.mark.parametrize("model_name", PREDICTOR_SPECS)
def test_every_predictor_prints_every_row(items, tmp_path, model_name):
    for item in items.values():
        create_review(item, 4, "The music is great, and Ford is superb.")
    run_command("train")
    path = write_pairs(tmp_path, "reader,Western 4", "nobody,Western 4")
    rows = run_csv_command("predict", path, "--model", model_name)
    assert [row["user"] for row in rows] == ["reader", "nobody"]
