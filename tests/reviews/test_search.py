from reviewsite.reviews.models import Review
from reviewsite.reviews.selectors import search_review_ids
from reviewsite.reviews.services.reviews import delete_reviews, set_reviews_hidden
from tests.factories import create_item, create_review


def search_texts(query):
    return list(Review.objects.matching(query).values_list("text", flat=True))


def test_index_matches_stems_and_follows_edits_and_deletions(movie_catalogue, member):
    item = create_item(movie_catalogue, "Fargo")
    create_review(item, 4, "The café scenes/songs dragged.", member)
    assert len(search_texts("CAFE scene, dragging")) == len(search_texts("song")) == 1

    create_review(item, 4, "", member)
    assert search_texts("cafe") == []

    create_review(item, 4, "Snow everywhere.", member)
    assert search_texts("cafe") == []
    assert search_texts("snow") == ["Snow everywhere."]

    delete_reviews(Review.objects.all())
    create_review(item, 4, "Rain.", member)
    assert search_texts("snow") == []


def test_words_in_any_script_match(movie_catalogue):
    words = ["영화", "хороший", "всё", "ταινία", "ゴジラ", "أفلام", "फिल्म", "aᦰb", "Straße"]
    create_review(create_item(movie_catalogue, "Fargo"), 4, ", ".join(words))
    assert [word for word in words if not search_texts(word)] == []


def test_spoilers_do_not_count_towards_the_result_limit(movie_catalogue):
    item = create_item(movie_catalogue, "Fargo")
    review = create_review(item, 4, "Snow.")
    for _ in range(2):
        create_review(item, 4, "Snow.", is_spoiler=True)
    assert search_review_ids("snow", limit=2) == [review.id]


def test_search_reveals_no_spoiler_and_no_hidden_review(movie_catalogue, client):
    item = create_item(movie_catalogue, "Fargo")
    create_review(item, 4, "The woodchipper!", is_spoiler=True)
    hidden_review = create_review(item, 4, "A woodchipper.")
    set_reviews_hidden(Review.objects.filter(id=hidden_review.id), True)
    assert search_review_ids("woodchipper") == []
    assert "</mark>" not in client.get("/search/?q=woodchipper&in=reviews").text

    create_review(item, 4, "Long before all that, " * 20 + "the woodchippers hum.")
    page = client.get("/search/?q=woodchipper").text
    assert '<mark class="search-match">woodchippers</mark> hum.' in page
