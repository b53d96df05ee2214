from recommender.loaders.ratings import load_dataset
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import set_reviews_hidden
from sentiment.models import Analysis
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_review


def test_inferred_stars_fill_in_missing_stars_only(movie_catalogue):
    item = create_item(movie_catalogue, "Fargo")
    rated, unrated, hidden = (create_review(item, stars, "A great film.") for stars in (1, None, 2))
    set_reviews_hidden(Review.objects.filter(id=hidden.id), True)
    analyse_pending_reviews()
    Analysis.objects.update(stars=4.5)
    dataset = load_dataset(movie_catalogue)
    assert dataset.interactions.member_ids.tolist() == [rated.member_id, unrated.member_id]
    assert dataset.stars.toarray().tolist() == [[1], [4.5]]


def test_cold_start_uses_the_first_cast_members_and_the_rarest_shared_keywords(movie_catalogue):
    keywords = [f"word {index}" for index in range(17)]
    item = create_item(movie_catalogue, "A", cast=list("abcdef"), keyword=["unshared", *keywords])
    create_item(movie_catalogue, "B", keyword=keywords)
    create_item(movie_catalogue, "C", keyword=keywords[:2])
    labels = load_dataset(movie_catalogue).attributes
    attribute_ids = labels.ids[labels.get_label_indices(0)].tolist()
    links = item.item_attributes.filter(attribute__in=attribute_ids)
    assert [str(link) for link in links] == [*"abcd", *keywords[2:]]
