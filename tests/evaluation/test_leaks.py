"""Nothing of a hidden review reaches a model: not its stars, its text, or anything derived."""

from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.aspect_mentions import ExtractionMethod
from recommender.evaluation import splits, text_splits
from recommender.evaluation.experiments import pref_cf
from recommender.evaluation.holdout import find_reviews
from recommender.evaluation.pipeline import TrainingSplit
from recommender.evaluation.rating_scales import THREE_POINT
from recommender.evaluation.registry import EXPERIMENTS
from recommender.loaders.ratings import load_dataset
from recommender.model_types import PREDICTOR, RANKER
from recommender.services.training import train_catalogue
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.reviews import delete_reviews, save_reviews
from reviewsite.reviews.updates import ReviewUpdate
from sentiment.engine.registry import RATING_MODELS
from sentiment.services import analyse_pending_reviews
from tests.evaluation.factories import load_data_eagerly, populate_catalogue

pytestmark = pytest.mark.django_db  # Without it, pytest-django creates no database for a lone test.


def build_hidden_mask(data):
    """Mask a third of the reviews, and all those of one item and of one member."""
    member_ids = data.reviews.member_ids
    item_ids = data.reviews.item_ids
    is_hidden = splits.assign_folds(len(member_ids), 3, np.random.default_rng(0)) == 0
    return is_hidden | (item_ids == item_ids[-1]) | (member_ids == member_ids[0])


def compute_model_outputs(data, is_hidden, test_documents):
    """Fit every model without the hidden reviews, and return all that it and its input show."""
    split = TrainingSplit.fit(data, is_hidden)
    holdout = split.hold_out(is_hidden)
    test_corpus = text_splits.build_test_corpus(test_documents, split.corpus)
    mentions = split.dataset.load_mentions(ExtractionMethod.GRAMMAR)
    outputs = {
        "inferred stars": split.reviews.inferred_stars,
        "polarities": mentions.polarities,
        "features": mentions.feature_keys,
    }
    for name, spec in RANKER.specs.items():
        [lists] = holdout.rank_test_members(spec.fit(split.dataset))
        outputs[f"ranker {name}"] = lists.gains
    for name, spec in PREDICTOR.specs.items():
        outputs[f"predictor {name}"] = holdout.predict_ratings(spec.fit(split.dataset))
    for name, spec in RATING_MODELS.items():
        outputs[f"rating model {name}"] = spec.fit(split.corpus).predict(test_corpus)
    return outputs


def test_rewriting_hidden_reviews_changes_no_model_output(movie_catalogue):
    populate_catalogue(movie_catalogue)
    data = load_data_eagerly(movie_catalogue)
    is_hidden = build_hidden_mask(data)
    test_documents = data.load_documents()[:50]
    expected = compute_model_outputs(data, is_hidden, test_documents)

    hidden = data.reviews.take_rows(is_hidden)
    text = "The zither is great, and the plot is brilliant."
    id_pairs = zip(hidden.member_ids.tolist(), hidden.item_ids.tolist(), strict=True)
    save_reviews(
        [
            ReviewUpdate(member_id, item_id, stars=0.5, title="Wonderful", text=text)
            for member_id, item_id in id_pairs
        ]
    )
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)
    site_mentions = load_dataset(movie_catalogue).load_mentions(ExtractionMethod.GRAMMAR)
    assert "zither" in site_mentions.feature_keys

    rewritten_data = load_data_eagerly(movie_catalogue)
    np.testing.assert_equal(
        compute_model_outputs(rewritten_data, is_hidden, test_documents), expected
    )


def test_training_split_equals_the_sites_data_without_the_hidden_reviews(movie_catalogue):
    populate_catalogue(movie_catalogue)
    data = load_data_eagerly(movie_catalogue)
    is_hidden = build_hidden_mask(data)
    actual = TrainingSplit.fit(data, is_hidden).dataset
    review_ids, member_ids, item_ids = np.array(
        Review.objects.values_list("id", "member", "item")
    ).T
    _, should_delete = find_reviews(data.reviews.take_rows(is_hidden), member_ids, item_ids)
    delete_reviews(Review.objects.filter(id__in=review_ids[should_delete]))
    analyse_pending_reviews()
    train_catalogue(movie_catalogue)
    expected = load_dataset(movie_catalogue)

    assert actual.items.is_new.any()
    assert actual.stars.nnz > (data.is_rated & ~is_hidden).sum()
    np.testing.assert_equal(actual.items.is_new, expected.items.is_new)
    np.testing.assert_equal(
        actual.interactions.last_active_days, expected.interactions.last_active_days
    )
    np.testing.assert_allclose(actual.stars.toarray(), expected.stars.toarray(), atol=0.01)
    np.testing.assert_allclose(
        actual.interactions.inferred_stars, expected.interactions.inferred_stars, atol=0.01
    )
    actual_mentions = actual.load_mentions(ExtractionMethod.NEAREST)
    expected_mentions = expected.load_mentions(ExtractionMethod.NEAREST)
    assert actual_mentions.feature_keys == expected_mentions.feature_keys
    np.testing.assert_equal(actual_mentions.feature_indices, expected_mentions.feature_indices)


@pytest.mark.parametrize("name", sorted(EXPERIMENTS.keys() - {"pref"}))
def test_training_and_test_reviews_are_disjoint(get_experiment, name):
    holdouts = get_experiment(name).holdouts
    assert holdouts
    for holdout in holdouts:
        test = holdout.test_reviews
        _, is_in_training = find_reviews(holdout.train_reviews, test.member_ids, test.item_ids)
        assert len(holdout)
        assert not is_in_training.any()
        train_review_count = len(holdout.train_reviews.member_ids)
        assert holdout.train_dataset.interactions.reviewed.nnz == train_review_count


def test_pref_training_and_test_corpora_are_disjoint(get_experiment):
    corpus_pairs = get_experiment("pref").corpus_pairs
    assert corpus_pairs
    for train_corpus, test_corpus in corpus_pairs:
        assert not set(train_corpus.review_ids) & set(test_corpus.review_ids)
        assert not test_corpus.is_rated.any()
        assert test_corpus.dictionary.review_totals.sum() == len(train_corpus)


def test_hidden_and_withheld_stars_do_not_affect_inferred_stars(evaluation_data):
    is_hidden = build_hidden_mask(evaluation_data)
    is_withheld = np.arange(len(is_hidden)) % 4 == 0
    reviews = evaluation_data.reviews
    reviews = replace(reviews, stars=np.where(is_withheld, np.nan, reviews.stars))
    train_reviews = reviews.take_rows(~is_hidden)
    documents = evaluation_data.load_documents()

    def infer_with_lowest_stars(is_changed):
        changed_documents = text_splits.filter_documents(documents, reviews.take_rows(is_changed))
        changed_ids = {document.review_id for document in changed_documents}
        edited_documents = [
            document._replace(stars=0.5) if document.review_id in changed_ids else document
            for document in documents
        ]
        return pref_cf.infer_stars(train_reviews, edited_documents, THREE_POINT)

    expected = pref_cf.infer_stars(train_reviews, documents, THREE_POINT)
    np.testing.assert_equal(infer_with_lowest_stars(is_hidden | is_withheld), expected)
    assert np.nanmean(infer_with_lowest_stars(~is_hidden)) < np.nanmean(expected) - 1
