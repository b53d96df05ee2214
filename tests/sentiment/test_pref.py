"""PREF against worked examples, and against a naive implementation of (5.1) to (5.4)."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentiment.engine.corpus import Corpus
from sentiment.engine.pref import PrefConfig, PrefModel, compute_opinion_strengths
from sentiment.engine.records import ITEM_FEATURE, Term
from tests.sentiment.factories import make_term_document, predict_stars

# "good" is 3/4 of the terms at five stars, and 1/4 of those at one star.
RATED = [make_term_document(5, "good good good bad"), make_term_document(1, "good bad bad bad")]
UNSMOOTHED_MODEL = PrefModel(smoothing=1e-9)


def test_strengths_equal_equation_5_1_for_balanced_classes():
    word_counts = np.array([[3.0, 1.0]])
    [strengths] = compute_opinion_strengths(word_counts, np.array([[10.0, 10.0]]), smoothing=1)
    assert strengths == pytest.approx([4 / 6, 2 / 6])


def test_smoothing_does_not_favour_a_rare_class():
    word_counts = np.array([[0.0, 0.0]])
    [strengths] = compute_opinion_strengths(word_counts, np.array([[1000.0, 10.0]]), smoothing=1)
    assert strengths == pytest.approx([0.5, 0.5])


def test_prediction_is_the_expected_class():
    stars = predict_stars(UNSMOOTHED_MODEL, RATED, make_term_document(None, "good"))
    assert stars == pytest.approx(0.75 * 5 + 0.25 * 1)


@pytest.mark.parametrize(
    "term", [Term("good", ITEM_FEATURE, in_title=False), Term("good", "plot", in_title=True)]
)
def test_term_about_the_item_or_in_the_title_has_weight_three(term):
    stars = predict_stars(UNSMOOTHED_MODEL, RATED, make_term_document(None, [term]))
    assert stars == pytest.approx((27 * 5 + 1) / 28)


def test_emphasis_weight_is_configurable():
    model = replace(UNSMOOTHED_MODEL, config=PrefConfig(emphasis_weight=2))
    document = make_term_document(None, [Term("good", ITEM_FEATURE, in_title=False)])
    assert predict_stars(model, RATED, document) == pytest.approx((9 * 5 + 1) / 10)


def test_feature_weight_overrides_the_default_term_weight():
    terms = [Term("good", "plot", in_title=False), Term("bad", "queue", in_title=False)]
    corpus = Corpus.from_documents([*RATED, make_term_document(None, terms)])
    weighted_corpus = replace(corpus, feature_weights={"queue": 0})
    assert UNSMOOTHED_MODEL.predict(weighted_corpus).stars[-1] == pytest.approx(4)


def test_model_abstains_if_no_word_is_in_the_dictionary():
    assert math.isnan(predict_stars(PrefModel(), RATED, make_term_document(None, "purple")))
    assert math.isnan(predict_stars(PrefModel(), [], make_term_document(None, "good")))


def predict_naively(words, training_reviews, smoothing):
    """Evaluate (5.1) to (5.4) directly. `training_reviews` holds (stars, words) pairs."""
    word_counts = Counter()
    term_totals = Counter()
    scores = Counter()
    for stars, review_words in training_reviews:
        word_counts.update((word, stars) for word in review_words)
        term_totals[stars] += len(review_words)
        scores[stars] += 1
    counted_words = [word for word in words if any(word_counts[word, stars] for stars in scores)]
    if not counted_words:
        return math.nan
    smoothing_rate = smoothing * len(term_totals) / term_totals.total()
    for word in counted_words:
        for stars, term_total in term_totals.items():
            scores[stars] *= word_counts[word, stars] / term_total + smoothing_rate
    return sum(stars * score for stars, score in scores.items()) / scores.total()


review_strategy = st.tuples(
    st.sampled_from([1, 3.5, 5]),
    st.lists(st.sampled_from(["good", "bad", "odd"]), min_size=1, max_size=4),
)


@given(st.lists(review_strategy, min_size=1, max_size=6))
def test_predictions_equal_naive_leave_one_out(reviews):
    documents = [make_term_document(stars, " ".join(words)) for stars, words in reviews]
    predictions = PrefModel(smoothing=2).predict(Corpus.from_documents(documents))
    for index, (_, words) in enumerate(reviews):
        expected = predict_naively(words, reviews[:index] + reviews[index + 1 :], smoothing=2)
        assert predictions.stars[index] == pytest.approx(expected, nan_ok=True)
