import numpy as np
import pytest

from sentiment.engine.orientation import OrientationModel, Polarity, compute_orientations
from tests.sentiment.factories import make_text_document

NEGATIVE_IN_LEXICON = "The film is brutal."


def classify_text(text, training_documents):
    [opinion] = make_text_document(None, text).analysis.opinions
    return OrientationModel.fit(training_documents).classify_opinion(opinion)


def make_training_documents(five_star_text, repeat_count):
    """Return `five_star_text` at five stars only, and a background text at every rating."""
    background = [make_text_document(stars, "The music is good.") for stars in (1, 2, 3, 4, 5)]
    return [*background, make_text_document(5, five_star_text)] * repeat_count


def test_classes_are_weighted_by_the_inverse_of_their_totals():
    orientations = compute_orientations(
        word_counts=np.array([[1.0, 3.0]]),
        term_totals=np.array([10.0, 90.0]),
        class_stars=np.array([1.0, 5.0]),
    )
    assert orientations == pytest.approx([2])


@pytest.mark.parametrize("repeat_count", [0, 2])
def test_lexicon_polarity_holds_with_few_reviews(repeat_count):
    documents = make_training_documents(NEGATIVE_IN_LEXICON, repeat_count)
    assert classify_text(NEGATIVE_IN_LEXICON, documents) is Polarity.NEGATIVE


def test_many_reviews_override_the_lexicon_polarity():
    documents = make_training_documents(NEGATIVE_IN_LEXICON, 40)
    assert classify_text(NEGATIVE_IN_LEXICON, documents) is Polarity.POSITIVE


def test_word_used_at_every_rating_keeps_its_polarity():
    documents = make_training_documents(NEGATIVE_IN_LEXICON, 40)
    assert classify_text("The music is good.", documents) is Polarity.POSITIVE


def test_negated_word_in_five_star_reviews_stays_negative():
    text = "The plot is not perfect."
    assert classify_text(text, make_training_documents(text, 40)) is Polarity.NEGATIVE
