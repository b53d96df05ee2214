"""Loading a catalogue as `EvaluationData`. Nothing here writes to the database."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

from recommender.engine.dataset import Dataset
from recommender.evaluation.dataset import EvaluationData
from recommender.loaders.aspects import load_aspect_mentions
from recommender.loaders.items import load_item_dataset
from recommender.loaders.ratings import load_training_reviews
from recommender.selectors import get_selected_models
from reviewsite.catalogue.models import Catalogue
from sentiment.engine.orientation import OrientationModel
from sentiment.loaders import load_feature_weights
from sentiment.opinion_resolver import OpinionResolver
from sentiment.training import load_training_documents


def load_evaluation_data(catalogue: Catalogue) -> EvaluationData:
    """Load the reviews sorted by member and item, so that a seed determines the splits."""
    dataset = _load_leak_free_dataset(catalogue)
    reviews = load_training_reviews(catalogue, include_inferred=False)
    # An item may have been created and reviewed between the two queries.
    reviews = reviews.take_rows(np.isin(reviews.item_ids, dataset.items.ids))
    cold_start_types = catalogue.attribute_types.filter(for_cold_start=True)
    return EvaluationData(
        dataset=dataset,
        reviews=reviews.take_rows(np.lexsort((reviews.item_ids, reviews.member_ids))),
        load_documents=cache(partial(load_training_documents, catalogue)),
        attribute_slugs=dict(cold_start_types.values_list("id", "slug")),
        feature_weights=load_feature_weights(catalogue),
        selected_models=get_selected_models(catalogue),
    )


def _load_leak_free_dataset(catalogue: Catalogue) -> Dataset:
    """Load the items, with mentions whose polarity comes from the lexicon alone.

    The site's orientation model was fitted on every rating, so it would leak the test set.
    """
    resolver = replace(
        OpinionResolver.for_catalogue(catalogue), orientations=OrientationModel.fit([])
    )
    load_mentions = cache(partial(load_aspect_mentions, catalogue, resolver=resolver))
    return replace(load_item_dataset(catalogue), load_mentions=load_mentions)
