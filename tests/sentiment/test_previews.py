import pytest

from sentiment import previews
from sentiment.inference import ReviewInput, get_serving_model
from sentiment.models import Feature
from sentiment.previews import get_class_probabilities, preview_review, preview_reviews
from sentiment.services import analyse_pending_reviews
from tests.factories import create_item, create_review


def test_preview_omits_opinions_on_muted_features(movie_catalogue):
    rule = Feature(catalogue=movie_catalogue, name="music", is_muted=True)
    rule.clean()
    rule.save()
    review = ReviewInput("", "The music is dull. The plot is great.")
    preview = preview_review(movie_catalogue, review)
    assert [opinion.feature_text for opinion in preview.opinions] == ["plot"]
    assert preview.is_english


def test_previews_keep_their_order_across_batches(movie_catalogue, monkeypatch):
    monkeypatch.setattr(previews, "_PREDICTION_BATCH_SIZE", 2)
    reviews = [ReviewInput("", f"{score}/10") for score in (2, 10, 4, 8, 6)]
    results = preview_reviews(movie_catalogue, reviews, get_serving_model(movie_catalogue))
    assert [preview.stars for preview in results] == [1, 5, 2, 4, 3]


def test_class_probabilities_exclude_the_replaced_review(movie_catalogue):
    item = create_item(movie_catalogue, "Fargo")
    text = "It is wonderful."
    one_star_review = create_review(item, 1, text)
    create_review(item, 5, text)
    analyse_pending_reviews()

    def get_probabilities(review):
        document = preview_review(movie_catalogue, review).document
        return get_class_probabilities(movie_catalogue, document)

    assert get_probabilities(ReviewInput("", text))[1] == pytest.approx(0.5)
    assert get_probabilities(ReviewInput("", text, review_id=one_star_review.id))[5] == 1
    assert get_probabilities(ReviewInput("", "It is purple.")) == {}
