"""The "For you" page, related items, dismissals, onboarding and the preferences page."""

import pytest
from django.test import Client

from recommender.services.training import train_catalogue
from reviewsite.catalogue.models import Category, Item
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import set_reviews_hidden
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_member, create_review, create_two_genre_ratings
from tests.pages.parsing import get_card_titles


@pytest.fixture
def items(movie_catalogue):
    items = create_two_genre_ratings(movie_catalogue)
    train_catalogue(movie_catalogue)
    return items


def fetch_carousels(client, url):
    """Return {carousel title: {item title: explanation}}."""
    return {
        carousel.title: {card.item.title: card.explanation_text for card in carousel.cards}
        for carousel in client.get(url).context["carousels"]
    }


def fetch_titles(client, url):
    return get_card_titles(client.get(url).context["cards"])


def get_genres(titles):
    return {title.split()[0] for title in titles}


@pytest.mark.parametrize("model_name", ["blend", "farams"])
def test_pages_partition_the_unrated_items(items, movie_catalogue, client, member, model_name):
    for index in range(50):
        create_item(movie_catalogue, f"Filler {index}", ["Western"])
    movie_catalogue.model_selections.create(job="recommend", model=model_name)
    create_review(items["Western 1"], 5, member=member)
    train_catalogue(movie_catalogue)
    pages = [fetch_titles(client, f"/for-you/movies/?page={number}") for number in (1, 2, 3)]
    assert list(map(len, pages)) == [24, 24, 11]
    assert len({title for page in pages for title in page}) == 59


def test_filter_by_category_and_new_items(items, client):
    url = f"/for-you/movies/?category={Category.objects.get(name='Musical').id}"
    assert get_genres(fetch_titles(client, url)) == {"Musical"}
    assert fetch_titles(client, f"{url}&new=on") == ["Musical new"]


@pytest.mark.parametrize("query_string", ["page=0", "page=999", "category=x", "city=x", "near=x"])
def test_invalid_filter_shows_an_error(items, client, query_string):
    assert "errorlist" in client.get(f"/for-you/movies/?{query_string}").text


def test_filter_attractions_by_city_and_distance(attraction_catalogue, client):
    paris = {"Louvre": (48.861, 2.336), "Orsay": (48.860, 2.327), "Versailles": (48.805, 2.120)}
    for title, (latitude, longitude) in paris.items():
        item = create_item(attraction_catalogue, title, city=["Paris"])
        Item.objects.filter(id=item.id).update(latitude=latitude, longitude=longitude)
    for title in ("Tate", "Kew"):
        create_item(attraction_catalogue, title, city=["London"])
    train_catalogue(attraction_catalogue)
    assert set(fetch_titles(client, "/for-you/attractions/?city=Paris")) == set(paris)
    assert fetch_titles(client, "/for-you/attractions/?near=louvre") == ["Orsay"]
    assert list(fetch_carousels(client, "/attractions/tate/")["Near this"]) == ["Kew"]


def test_city_of_an_unpublished_item_is_not_a_choice(attraction_catalogue, client):
    create_item(attraction_catalogue, "Lost temple", city=["Atlantis"])
    Item.objects.update(is_published=False)
    assert "Atlantis" not in client.get("/for-you/attractions/").text


def test_also_liked_reports_the_true_confidence(items, client):
    # Six members like Western 1, and four of them like each of the other three.
    explanations = fetch_carousels(client, "/movies/western-1/")["People who liked this also liked"]
    assert explanations == dict.fromkeys(
        ["Western 2", "Western 3", "Western 4"], "67% of this one’s fans like it"
    )


def test_visitor_recommendations_follow_viewed_items(items, client):
    client.get("/movies/musical-2/")
    explanations = fetch_carousels(client, "/")["Films like those you looked at"]
    title, explanation = next(iter(explanations.items()))
    assert title.startswith("Musical")
    assert "Musical 2" in explanation
    assert "you liked" not in explanation
    assert "Popular films" in fetch_carousels(Client(), "/")


def test_dismissal_applies_everywhere_until_undone(items, client, member):
    urls = [
        "/",
        "/movies/western-3/",
        "/for-you/movies/",
        "/api/v1/recommendations/?catalogue=movies",
    ]
    create_review(items["Western 1"], 5, member=member)
    response = client.post("/movies/western-2/dismiss/", {"next": "/"}, follow=True)
    assert "Undo that" in response.text
    assert not any("Western 2" in client.get(url).text for url in urls)
    assert len(fetch_carousels(client, "/")["Films for you"]) == 6
    assert "Western 2" in client.get("/taste/").text
    response = client.post("/movies/western-2/dismiss/", {"undo": "", "next": "//elsewhere.test"})
    assert response.url == "/"
    assert all("Western 2" in client.get(url).text for url in urls)


def test_unrated_cards_show_predictions_after_a_first_rating(items, client, member):
    assert "You ≈" not in client.get("/movies/").text
    create_review(items["Western 1"], 5, member=member)
    assert client.get("/movies/").text.count("You ≈") == len(items) - 1


def test_onboarding_saves_interests_and_ratings(items, movie_catalogue, client, member):
    cards = client.get("/welcome/rate/").context["cards_by_catalogue"][movie_catalogue]
    assert get_genres(get_card_titles(cards[:2])) == {"Western", "Musical"}
    client.post("/welcome/", {"category": Category.objects.get(name="Musical").id})
    assert get_genres(fetch_carousels(client, "/")["Popular in Musical"]) == {"Musical"}
    client.post("/welcome/rate/", {items["Musical 1"].id: "5", items["Musical 2"].id: ""})
    assert [review.stars for review in member.reviews.all()] == [5]
    assert "Films for you" in fetch_carousels(client, "/")


def test_empty_site_skips_onboarding(client, member):
    final_url, _ = client.get("/welcome/", follow=True).redirect_chain[-1]
    assert final_url == "/"


@pytest.fixture
def praised_attractions(attraction_catalogue, member):
    """The member praises views. Others praise two attractions' views, and a third's food."""
    for title, feature in (("Tower", "views"), ("Hill", "views"), ("Market", "food")):
        item = create_item(attraction_catalogue, title, ["Sights"])
        for _ in range(2):
            create_review(item, 5, f"The {feature} here: great {feature}.")
    for title in ("Bridge", "Cliff"):
        item = create_item(attraction_catalogue, title, ["Sights"])
        create_review(item, 4, "Stunning views, but rude staff.", member)
    analyse_pending_reviews()
    train_catalogue(attraction_catalogue)


def test_items_are_related_by_praised_features(praised_attractions, client):
    explanations = fetch_carousels(client, "/attractions/tower/")["Reviewed for the same things"]
    assert explanations == {"Hill": "Also praised for its views"}


def test_hidden_reviews_stop_relating_an_item_at_once(praised_attractions, client):
    set_reviews_hidden(Review.objects.filter(item__title="Tower"), True)
    assert "Reviewed for the same things" not in fetch_carousels(client, "/attractions/tower/")


def test_preferences_page_shows_categories_features_and_matches(praised_attractions, client):
    [section] = client.get("/taste/").context["sections"]
    [rating] = section.category_ratings
    assert (rating.category.name, rating.stars, rating.rating_count) == ("Sights", 4, 2)
    assert [feature.name for feature in section.summary.praised] == ["views"]
    assert [feature.name for feature in section.summary.criticised] == ["staff"]
    explanations = fetch_carousels(client, "/taste/")["Attractions praised for what you praise"]
    assert set(explanations) == {"Tower", "Hill"}
    assert explanations["Hill"].startswith("You often praise the views")
    assert Client().get("/taste/").status_code == 302


def test_reviews_that_share_the_members_features_come_first(praised_attractions, client):
    market = Item.objects.get(title="Market")
    relevant_review = create_review(market, 2, "The staff are awful.")
    newest_review = create_review(market, 4, "Nice music.", create_member())
    analyse_pending_reviews()
    member_response = client.get("/attractions/market/")
    assert member_response.context["review_presenters"][0].review == relevant_review
    assert "Speaks of the staff, as you do" in member_response.text
    visitor_response = Client().get("/attractions/market/")
    assert visitor_response.context["review_presenters"][0].review == newest_review
