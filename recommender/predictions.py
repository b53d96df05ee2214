"""Batch rating prediction for arbitrary (member, item) pairs."""

from collections.abc import Sequence
from itertools import batched

import numpy as np

from recommender.engine.protocols import Predictor
from recommender.loaders.ratings import build_interactions, load_reviews_and_dismissals
from reviewsite.core.progress import create_progress_bar
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.types import FloatArray

_MEMBER_BATCH_SIZE = 2000


def predict_stars(
    predictor: Predictor | None, id_pairs: Sequence[tuple[int | None, int | None]]
) -> FloatArray:
    """Return the predicted stars for each (member id, item id) in `id_pairs`.

    A result is NaN where either id is None, or where `predictor` is None or has no prediction.
    """
    stars = np.full(len(id_pairs), np.nan)
    pair_indices = np.flatnonzero([None not in id_pair for id_pair in id_pairs])
    if predictor is None or not len(pair_indices):
        return stars
    member_ids, item_ids = np.array([id_pairs[index] for index in pair_indices.tolist()]).T
    item_indices, is_model_item = find_indices(predictor.items.ids, item_ids)
    distinct_member_ids = np.unique(member_ids).tolist()
    with create_progress_bar("Predicting", len(distinct_member_ids), "members") as progress_bar:
        for batch in batched(distinct_member_ids, _MEMBER_BATCH_SIZE):
            reviews = load_reviews_and_dismissals(member_id__in=batch)
            interactions = build_interactions(reviews, dict.fromkeys(batch), predictor.items)
            member_rows, is_in_batch = find_indices(interactions.member_ids, member_ids)
            mask = is_in_batch & is_model_item
            stars[pair_indices[mask]] = predictor.predict(
                interactions, member_rows[mask], item_indices[mask]
            )
            progress_bar.update(len(batch))
    return stars
