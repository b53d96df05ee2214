"""Reviews, their analyses, votes and reports, and the analysis of unsaved text."""

import json

import pytest

from reviewsite.catalogue.models import Item
from reviewsite.reviews.models import Report, Review
from reviewsite.reviews.services.reviews import delete_reviews
from sentiment.services import analyse_pending_reviews
from tests.commands import run_command
from tests.factories import create_item, create_review


@pytest.mark.parametrize("sort", ["id", "-id"])
def test_keyset_pagination_skips_nothing_while_reviews_are_deleted(
    items_by_title, anonymous_api, sort
):
    expected_ids = list(Review.objects.order_by(sort).values_list("id", flat=True))
    review_ids = []
    url = f"/api/v1/reviews/?sort={sort}&page_size=16"
    while url:
        page = anonymous_api.client.get(url).json()
        review_ids += [review["id"] for review in page["results"]]
        url = page["next"]
        delete_reviews(Review.objects.filter(id=review_ids[-2]))
    assert review_ids == expected_ids


def test_review_is_created_analysed_edited_and_deleted(movie_catalogue, member_api, anonymous_api):
    item = create_item(movie_catalogue, "Fargo")
    text = "I saw it on a 🚂 ride. The acting is superb."
    review = member_api.post("reviews/", item=item.id, stars=4.5, text=text)
    path = f"reviews/{review['id']}/"
    assert review["analysis"] is None

    analyse_pending_reviews()
    [opinion] = anonymous_api.get(path)["analysis"]["opinions"]
    assert text[opinion["start"] : opinion["end"]] == "superb"
    assert opinion["polarity"] == "positive"
    [feature] = anonymous_api.get(f"items/{item.id}/opinions/")["praised"]
    mentions = anonymous_api.get_results(
        f"items/{item.id}/opinions/sentences/", feature=feature["key"], polarity="positive"
    )
    assert "acting is superb" in mentions[0]["sentences"][0]
    matches = anonymous_api.get_results("reviews/", item=item.id, feature=feature["key"], stars=4.5)
    assert len(matches) == 1

    edited_review = member_api.patch(path, text="Fine.")
    assert edited_review["stars"] == 4.5
    assert edited_review["is_edited"] is True
    assert member_api.get_results(f"{path}revisions/")[0]["text"] == text
    for invalid_data in ({"stars": 4.2}, {"text": "x" * 20_001}, {"stars": None, "text": ""}):
        assert member_api.get_error_status("patch", path, **invalid_data) == 400

    member_api.delete(path)
    assert Item.objects.get().review_count == 0


def test_votes_and_reports_are_idempotent_and_exclude_own_reviews(movie_catalogue, member_api):
    item = create_item(movie_catalogue, "Fargo")
    other_path = f"reviews/{create_review(item, 4, 'Fine.').id}/"
    own_path = f"reviews/{create_review(item, 4, 'Fine.', member_api.member).id}/"
    for _ in range(2):
        member_api.put(f"{other_path}vote/")
        member_api.put(f"{other_path}report/", reason="spam")
    assert member_api.get(other_path)["helpful_count"] == 1
    assert Report.objects.count() == 1
    assert member_api.get_error_status("put", f"{own_path}vote/") == 409


def test_text_analysis_agrees_with_the_command_and_stores_nothing(
    movie_catalogue, anonymous_api, tmp_path
):
    item = create_item(movie_catalogue, "Fargo")
    create_review(item, 5, "A superb film.")
    create_review(item, 1, "A dull film.")
    analyse_pending_reviews()
    text = "The acting is superb."
    input_path = tmp_path / "texts.csv"
    input_path.write_text(f"text\n{text}\n")
    command_results = {}
    for model in ("blend", "pref"):
        stdout, _ = run_command("analyse", input_path, "--catalogue=movies", f"--model={model}")
        command_results[model] = json.loads(stdout)

    analysis = anonymous_api.post("analyse/", text=text)
    assert analysis["rating"] == command_results["blend"]["rating"]
    assert sum(row["probability"] for row in analysis["pref"]) == pytest.approx(1)
    assert max(analysis["pref"], key=lambda row: row["probability"])["stars"] == 5
    assert anonymous_api.post("analyse/", text="")["pref"] == []
    assert Review.objects.count() == 2
