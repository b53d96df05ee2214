"""The contract of every registered rating model."""

import math

import pytest

from reviewsite.numeric.config import ConfigError
from sentiment.engine.corpus import Corpus
from sentiment.engine.registry import RATING_MODELS
from tests.factories import round_trip_model
from tests.sentiment.factories import RATED_DOCUMENTS, fit_and_predict, make_text_document

for_each_model = pytest.mark.parametrize("model_name", RATING_MODELS)
for_each_model_but_majority = pytest.mark.parametrize(
    "model_name", sorted(RATING_MODELS.keys() - {"majority"})
)


@for_each_model_but_majority
def test_model_learns_a_planted_pattern(model_name):
    positive = make_text_document(None, "It is wonderful.", item_id=1)
    negative = make_text_document(None, "It is dull.", item_id=2)
    assert fit_and_predict(model_name, RATED_DOCUMENTS, positive) > 4
    assert fit_and_predict(model_name, RATED_DOCUMENTS, negative) < 2


@for_each_model_but_majority
def test_model_abstains_on_empty_text_with_no_item(model_name):
    assert math.isnan(fit_and_predict(model_name, RATED_DOCUMENTS, make_text_document(None, "")))


@for_each_model
@pytest.mark.parametrize(
    "training_documents",
    [[], [make_text_document(3, "")], [make_text_document(None, "Good.")], RATED_DOCUMENTS[:1]],
    ids=["empty", "no text", "no rating", "one review"],
)
def test_model_can_be_fitted_on_a_degenerate_corpus(model_name, training_documents):
    document = make_text_document(None, "A wonderful film.")
    stars = fit_and_predict(model_name, training_documents, document)
    assert math.isnan(stars) or 0.5 <= stars <= 5


@for_each_model
def test_empty_corpus_gives_empty_predictions(model_name):
    model = RATING_MODELS[model_name].fit(Corpus.from_documents(RATED_DOCUMENTS))
    assert len(model.predict(Corpus.from_documents([])).stars) == 0


@for_each_model
def test_config_is_stored_with_the_model(model_name):
    spec = RATING_MODELS[model_name]
    model = spec.fit(Corpus.from_documents(RATED_DOCUMENTS))
    assert round_trip_model(model).config == spec.config


@pytest.mark.parametrize(
    ("model_name", "field_name", "invalid_value"),
    [
        ("blend", "fold_count", 1),
        ("pref", "smoothing_candidates", ()),
        ("pref", "emphasis_weight", -1),
        ("naive-bayes", "smoothing", 0),
        ("svr", "cost", 0),
        ("graph", "neighbour_count", 0),
        ("summed-strengths", "level_classes", (0, 1)),
    ],
)
def test_invalid_config_value_is_rejected_by_name(model_name, field_name, invalid_value):
    with pytest.raises(ConfigError, match=field_name):
        RATING_MODELS[model_name].with_config(**{field_name: invalid_value})
