"""The features that an item's reviews praise and criticise, and the preview of a review."""

import pytest

from reviewsite.catalogue.drafts import ItemDraft
from reviewsite.catalogue.services.item_import import upsert_items
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import set_reviews_hidden
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_review
from tests.pages.parsing import get_text, parse_html

ITEM_URL = "/attractions/petra/"
EMPTY_SUMMARY = {"praised": [], "criticised": []}


@pytest.fixture(autouse=True)
def item(attraction_catalogue):
    return create_item(attraction_catalogue, "Petra")


def fetch_summary(client, url=ITEM_URL):
    """Analyse pending reviews, then return each side's (name, praise, criticism) tuples."""
    analyse_pending_reviews()
    summary = client.get(url).context["summary"]
    return {
        side: [(feature.name, feature.praise, feature.criticism) for feature in features]
        for side, features in (("praised", summary.praised), ("criticised", summary.criticised))
    }


def add_feature_rule(admin_client, catalogue, **fields):
    return admin_client.post("/admin/sentiment/feature/add/", {"catalogue": catalogue.id, **fields})


def test_repeated_criticism_is_shown_despite_much_praise(client, item):
    for text in ["The guides are wonderful."] * 20 + ["Our guide was rude."] * 2:
        create_review(item, text=text)
    guides = ("guides", 20, 2)
    assert fetch_summary(client) == {"praised": [guides], "criticised": [guides]}


def test_every_repeatedly_criticised_feature_is_listed(client, item):
    names = ["toilets", "food", "signs", "paths", "shop", "staff", "lights", "seats", "stairs"]
    for name in names * 2:
        create_review(item, text=f"Awful {name}.")
    assert sorted(name for name, _, _ in fetch_summary(client)["criticised"]) == sorted(names)


def test_review_counts_once_for_a_feature(client, item):
    create_review(item, text="Great views. Stunning views. The view is lovely.")
    assert fetch_summary(client) == {"praised": [("views", 1, 0)], "criticised": []}


def test_each_count_links_to_its_sentences(client, item):
    create_review(item, text="We came by bus. The guide was rude. Then we left.")
    create_review(item, text="The guide was lovely.")
    analyse_pending_reviews()
    assert f"{ITEM_URL}opinions/?feature=guid&amp;side=criticism" in client.get(ITEM_URL).text
    html = client.get(f"{ITEM_URL}opinions/?feature=guid&side=criticism").text
    assert '<mark class="negative">rude</mark>' in html
    assert "by bus" not in html
    assert "lovely" not in html


def test_spoilers_and_hidden_reviews_leak_no_features(client, item):
    spoiler_text = "The tomb is empty and disappointing."
    create_review(item, text=spoiler_text, title="Dull tomb", is_spoiler=True)
    hidden_review = create_review(item, text="The camels are awful.")
    assert fetch_summary(client) == {"praised": [], "criticised": [("camels", 0, 1)]}
    set_reviews_hidden(Review.objects.filter(id=hidden_review.id), True)
    assert "camel" not in client.get(ITEM_URL).text  # before any task has run
    assert fetch_summary(client) == EMPTY_SUMMARY
    assert client.get(f"{ITEM_URL}opinions/?feature=tomb").status_code == 404
    assert "tomb" not in client.get("/").text
    before_spoiler, _, rest = client.get(ITEM_URL).text.partition("This review has a spoiler")
    _, _, after_spoiler = rest.partition("</details>")
    assert "tomb" not in before_spoiler + after_spoiler


def test_staff_can_merge_features(client, admin_client, item):
    create_review(item, text="The queues are awful.")
    create_review(item, text="The line was awful.")
    assert len(fetch_summary(client)["criticised"]) == 2
    add_feature_rule(admin_client, item.catalogue, name="queue", also_called="Lines, wait")
    assert fetch_summary(client)["criticised"] == [("queue", 0, 2)]
    assert "already covers" in add_feature_rule(admin_client, item.catalogue, name="line").text


def test_staff_can_mute_a_feature(client, admin_client, item):
    create_review(item, text="The weather was awful.")
    add_feature_rule(admin_client, item.catalogue, name="weather", is_muted="on")
    assert fetch_summary(client) == EMPTY_SUMMARY
    assert "<mark" not in client.get(ITEM_URL).text


@pytest.mark.parametrize(("stars", "is_mismatch"), [("", False), ("4", False), ("1", True)])
def test_preview_shows_inferred_stars_and_any_mismatch(client, member, stars, is_mismatch):
    data = {"text": "A superb place!", "stars": stars}
    text = get_text(parse_html(client.post(ITEM_URL + "review/preview/", data)))
    assert "This reads like 5 stars" in text
    assert ("sound warmer" in text) == is_mismatch
    assert not Review.objects.exists()


def test_preview_requires_a_member(client):
    assert client.post(ITEM_URL + "review/preview/", {"text": "Superb."}).status_code == 403


def test_person_and_role_are_one_feature_that_can_be_muted(client, admin_client, movie_catalogue):
    movie = create_item(movie_catalogue, "Fargo", director=["Joel Coen"])
    for text in ("Joel Coen is brilliant.", "The director is superb."):
        create_review(movie, text=text)
    assert fetch_summary(client, "/movies/fargo/")["praised"] == [("director", 2, 0)]
    add_feature_rule(admin_client, movie_catalogue, name="director", is_muted="on")
    assert fetch_summary(client, "/movies/fargo/")["praised"] == []


def test_summary_is_not_cached_between_a_rename_and_reanalysis(client, item):
    create_review(item, text="The Treasury is wonderful.")
    analyse_pending_reviews()
    upsert_items(item.catalogue, "test", [ItemDraft("Petra", {"title": "The Treasury"})])
    client.get(ITEM_URL)
    assert fetch_summary(client) == EMPTY_SUMMARY
