"""Documents and predictions for tests of the engine, which need no database."""

from sentiment.engine.corpus import Corpus, Document
from sentiment.engine.reading.reader import read
from sentiment.engine.records import Subject, Term, TextAnalysis
from sentiment.engine.registry import RATING_MODELS
from tests.factories import round_trip_model


def make_term_document(stars, terms, **ids):
    """Return a document with no text. `terms` is a list of `Term`, or space-separated words."""
    if isinstance(terms, str):
        terms = [Term(word, feature="", in_title=False) for word in terms.split()]
    analysis = TextAnalysis(tuple(terms), opinions=(), stated_share=None, is_english=True)
    return Document("", "", analysis, stars=stars, **ids)


def make_text_document(stars, text, **ids):
    """Return a document that holds the reader's analysis of `text`, as a film review."""
    analysis = read("", text, Subject(item_nouns=("film",)))
    return Document("", text, analysis, stars=stars, **ids)


def predict_stars(model, rated_documents, document):
    """Return the prediction for `document`, using the dictionary of `rated_documents`."""
    return model.predict(Corpus.from_documents([*rated_documents, document])).stars[-1]


def fit_and_predict(model_name, training_documents, document):
    """Fit a registered model, serialise and deserialise it, and predict `document`."""
    model = RATING_MODELS[model_name].fit(Corpus.from_documents(training_documents))
    return predict_stars(round_trip_model(model), training_documents, document)


RATED_DOCUMENTS = [
    *[make_text_document(5, "A wonderful film.", item_id=1)] * 12,
    *[make_text_document(1, "A dull film.", item_id=2)] * 8,
]
