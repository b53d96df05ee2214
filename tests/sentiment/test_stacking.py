"""The default rating model, `blend`, and its components."""

import math
import random
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from sentiment.engine.corpus import Corpus
from sentiment.engine.stacking.calibration import CalibrationConfig, IsotonicCalibrator
from sentiment.engine.stacking.lexicon_features import (
    LexiconConfig,
    LexiconFeatureScalers,
    extract_lexicon_features,
)
from sentiment.engine.stacking.model import StackedRatingConfig, StackedRatingModel
from sentiment.engine.stacking.out_of_fold import NO_FOLD, FoldAssignment, OutOfFoldRidge
from sentiment.engine.stacking.scaler import Scaler
from tests.factories import round_trip_model
from tests.sentiment.factories import make_text_document, predict_stars

UNTRAINED_MODEL = StackedRatingModel.fit(Corpus.from_documents([]))
OBJECTIVE_TEXT = (
    "The tower stands at the end of the harbour, next to the hall and the bus stop. "
    "It dates from the thirteenth century and has five floors. "
)
HARSH_MEMBER_ID = 1
LEXICON_FEATURE_NAMES = [field.name for field in fields(LexiconFeatureScalers)]


def make_training_documents(count=300):
    """Plant two patterns: "frightening" means five stars, and one member gives a star less."""
    rng = random.Random(1)
    documents = []
    for review_id in range(1, count + 1):
        adjective, stars = rng.choice([("frightening", 5), ("good", 4), ("sweet", 2)])
        member_id = rng.randint(1, 6)
        if member_id == HARSH_MEMBER_ID:
            stars -= 1
        text = f"The film is {adjective}. I saw it on {rng.choice(['Monday', 'Friday'])}."
        documents.append(make_text_document(stars, text, review_id=review_id, member_id=member_id))
    return documents


def predict_untrained(text):
    return predict_stars(UNTRAINED_MODEL, [], make_text_document(None, text))


def predict_trained(text, config=None, **ids):
    documents = make_training_documents()
    model = round_trip_model(StackedRatingModel.fit(Corpus.from_documents(documents), config))
    return predict_stars(model, documents, make_text_document(None, text, **ids))


def test_untrained_model_orders_reviews_by_lexicon_polarity():
    texts = [
        "An awful film.",
        "The film is not good.",
        "A good film.",
        "A superb film. I loved it!",
    ]
    stars = [predict_untrained(text) for text in texts]
    assert stars == sorted(stars)
    assert stars[0] < 2 < 4.5 < stars[-1]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "We went on Tuesday and took the bus.",
        "We took the bus to the war museum. I met a friend. We had lunch.",
        "We walked along the Great Ocean Road before lunch.",
        "A beautiful princess loves a poor boy.",
        "After a terrible accident, a lonely doctor fights to save his dying wife. He loses hope.",
        OBJECTIVE_TEXT + "It was a prison in the war.",
        OBJECTIVE_TEXT + "We went up on Tuesday.",
        "Ce film est vraiment magnifique, je l'adore.",
    ],
)
def test_model_abstains_without_sentiment_evidence(text):
    assert math.isnan(predict_untrained(text))


@pytest.mark.parametrize(
    ("text", "is_positive"),
    [
        ("We were disappointed to find that it was closed.", False),
        ("I was delighted to see it again.", True),
        (OBJECTIVE_TEXT + "We wasted an hour there.", False),
    ],
)
def test_subjective_text_is_rated_without_an_extracted_opinion(text, is_positive):
    assert not make_text_document(None, text).analysis.opinions
    stars = predict_untrained(text)
    neutral_stars = LexiconConfig().neutral_stars
    assert stars > neutral_stars if is_positive else stars < neutral_stars


@pytest.mark.parametrize(
    ("text", "expected_stars"),
    [("Awful. 8/10", 4), ("Superb! 3 out of 5 stars", 3), ("0/10", 0.5)],
)
def test_rating_stated_in_the_text_overrides_the_model(text, expected_stars):
    assert predict_trained(text) == expected_stars


@pytest.mark.parametrize("fold_count", [5, 3])
def test_training_learns_domain_specific_polarity(fold_count):
    text = "The film is frightening."
    assert predict_untrained(text) < 3.5
    assert predict_trained(text, StackedRatingConfig(fold_count=fold_count)) > 4.5


def test_training_learns_member_bias():
    harsh_stars = predict_trained("The film is good.", member_id=HARSH_MEMBER_ID)
    typical_stars = predict_trained("The film is good.", member_id=2)
    assert typical_stars - harsh_stars == pytest.approx(1, abs=0.3)


def test_stored_model_predicts_with_the_config_that_it_was_fitted_with():
    config = StackedRatingConfig(lexicon=LexiconConfig(neutral_stars=2, stars_per_polarity=0))
    model = round_trip_model(StackedRatingModel.fit(Corpus.from_documents([]), config))
    assert predict_stars(model, [], make_text_document(None, "A superb film.")) == 2


def test_label_does_not_leak_into_the_prediction_for_its_review():
    def predict_with_label(stars):
        text = "A quixotic, good film of zebras, zebras!"
        document = make_text_document(stars, text, review_id=999, member_id=9, item_id=9)
        corpus = Corpus.from_documents([*make_training_documents(), document])
        return StackedRatingModel.fit(corpus).predict(corpus).stars[-1]

    assert predict_with_label(5) == pytest.approx(predict_with_label(0.5), abs=0.1)


def test_confidence_needs_enough_reviews_to_calibrate():
    def predict_confidence(training_count):
        document = make_text_document(None, "The film is good.", member_id=2)
        corpus = Corpus.from_documents([*make_training_documents(training_count), document])
        return StackedRatingModel.fit(corpus).predict(corpus).confidence[-1]

    assert math.isnan(predict_confidence(10))
    assert predict_confidence(300) > 0.8


@pytest.mark.parametrize("feature_name", LEXICON_FEATURE_NAMES)
def test_lexicon_feature_columns_are_in_the_order_of_their_scalers(feature_name):
    corpus = Corpus.from_documents([make_text_document(None, "A good film. The plot is dull!")])
    ngram_counts = corpus.get_ngram_counts(ending_length=250)
    scalers = LexiconFeatureScalers(**{feature_name: Scaler(centre=-1000)})
    features = extract_lexicon_features(corpus, ngram_counts, LexiconConfig(scalers=scalers))
    [row] = features.matrix
    assert list(row > 900) == [name == feature_name for name in LEXICON_FEATURE_NAMES]


def test_calibrator_recovers_known_probabilities():
    rng = np.random.default_rng(1)
    scores = rng.random(20_000)
    outcomes = rng.random(len(scores)) < scores**2
    calibrator = IsotonicCalibrator.fit(scores, outcomes, CalibrationConfig())
    probabilities = calibrator.predict(np.array([0.2, 0.5, 0.9]))
    assert probabilities == pytest.approx([0.04, 0.25, 0.81], abs=0.04)


@given(seed=st.integers(0, 1000), row_count=st.integers(0, 30))
def test_both_ridge_solvers_match_least_squares_without_each_fold(seed, row_count):
    fold_count = 5
    l2_penalty = 2
    rng = np.random.default_rng(seed)
    inputs = rng.normal(size=(row_count, 4))
    targets = rng.normal(size=(row_count, 2))
    folds = FoldAssignment(rng.choice([NO_FOLD, *range(fold_count)], row_count), fold_count)
    models = [
        OutOfFoldRidge.fit_dense(inputs, targets, folds, l2_penalty),
        OutOfFoldRidge.fit_sparse(csr_array(inputs), targets, folds, l2_penalty, 14),
    ]

    expected_by_fold = {}
    for fold_index in range(fold_count):
        is_training_row = ~np.isin(folds.fold_indices, [fold_index, NO_FOLD])
        augmented_inputs = np.vstack([inputs[is_training_row], np.sqrt(l2_penalty) * np.eye(4)])
        augmented_targets = np.vstack([targets[is_training_row], np.zeros((4, 2))])
        coefficients, *_ = np.linalg.lstsq(augmented_inputs, augmented_targets)
        expected_by_fold[fold_index] = inputs @ coefficients
    expected_by_fold[NO_FOLD] = np.mean(list(expected_by_fold.values()), axis=0)

    for fold_index, expected in expected_by_fold.items():
        query_folds = FoldAssignment(np.full(row_count, fold_index), fold_count)
        for model in models:
            assert model.predict(inputs, query_folds) == pytest.approx(expected, abs=1e-4)
