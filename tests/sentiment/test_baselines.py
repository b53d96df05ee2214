"""Each baseline against values that are calculated from its definition."""

import math

import numpy as np
import pytest

from sentiment.engine.baselines.classifiers import compute_dave_strengths
from sentiment.engine.baselines.svr import compute_psp
from tests.sentiment.factories import (
    RATED_DOCUMENTS,
    fit_and_predict,
    make_term_document,
    make_text_document,
)


def test_majority_predicts_the_most_frequent_class():
    assert fit_and_predict("majority", RATED_DOCUMENTS, make_text_document(None, "Dull.")) == 5


def test_naive_bayes_predicts_the_mode_and_not_the_expectation():
    rated = [make_term_document(5, "good good good bad"), make_term_document(1, "good bad bad bad")]
    assert fit_and_predict("naive-bayes", rated, make_term_document(None, "good")) == 5


def test_dave_scores_are_shifted_before_normalisation():
    # The scores of (2.32) are 0.5 and -0.5, whose sum is zero.
    [strengths] = compute_dave_strengths(np.array([[3.0, 1.0]]), np.array([[10.0, 10.0]]))
    assert strengths == pytest.approx([0.75, 0.25])


def test_pruning_drops_words_that_are_not_in_the_lexicon():
    rated = [make_term_document(5, "wooden-framed"), make_term_document(1, "bad")]
    document = make_term_document(None, "wooden-framed")
    assert fit_and_predict("pref", rated, document) > 3
    assert math.isnan(fit_and_predict("pref-pruned", rated, document))


def test_summed_strengths_predict_the_class_mean_on_three_or_two_classes():
    examples = [(1, "bad"), (3, "fine"), (5, "good")] * 2
    rated = [make_term_document(stars, word) for stars, word in examples]
    document = make_term_document(None, "fine")
    assert fit_and_predict("summed-strengths", rated, document) == 3
    assert fit_and_predict("summed-strengths-2", rated, document) == 4


def test_graph_prediction_minimises_equation_2_35():
    document = make_text_document(None, "The music is dull. The plot is dull. It is wonderful.")
    assert compute_psp(document.analysis) == pytest.approx(1 / 3)
    # There are five one-star neighbours, whose similarity is the cosine of (1, 2) and (0, 1).
    neighbour_weight = 5 * 0.1 * 2 / math.sqrt(5)
    svr_stars = fit_and_predict("svr", RATED_DOCUMENTS, document)
    expected = (svr_stars + neighbour_weight * 1) / (1 + neighbour_weight)
    assert fit_and_predict("graph", RATED_DOCUMENTS, document) == pytest.approx(expected)
