"""Small datasets for engine tests. Members, items and labels have the ids 1, 2, 3 and so on.

A member's `ratings` is a dictionary of stars by item id, oldest first.
"""

import random

import numpy as np

from recommender.engine.aspect_mentions import AspectMentions
from recommender.engine.candidates import RankingQuery
from recommender.engine.dataset import Dataset, Interactions, ItemIndex, ItemLabels, ReviewColumns
from recommender.engine.fuzzy import RatingScale
from recommender.engine.top_k import rank_items

FIVE_STAR_SCALE = RatingScale(1, 5)
SEQUENCE_LENGTH = 30


def build_interactions(ratings_by_member, items, is_dated=False):
    rows = [
        (member_id, item_id, stars, day if is_dated else np.nan)
        for member_id, ratings in enumerate(ratings_by_member, 1)
        for day, (item_id, stars) in enumerate(ratings.items())
    ]
    reviews = ReviewColumns.from_rows(np.array(rows, float).reshape(-1, 4))
    return Interactions.from_reviews(reviews, np.arange(1, len(ratings_by_member) + 1), items)


def build_mention(member_id, item_id, feature_index, phrase_index=-1, polarity=0, attribute_id=0):
    """Return a row for `AspectMentions.from_rows`."""
    return member_id, item_id, feature_index, phrase_index, polarity, attribute_id


def build_dataset(
    ratings_by_member, item_count, categories=(), attributes=(), mentions=(), is_dated=False
):
    """`categories` and `attributes` hold (item id, label id, group id) links."""
    item_ids = np.arange(1, item_count + 1)
    rated_ids = [item_id for ratings in ratings_by_member for item_id in ratings]
    items = ItemIndex(item_ids, is_new=~np.isin(item_ids, rated_ids), scale=FIVE_STAR_SCALE)
    feature_count = max((feature_index + 1 for _, _, feature_index, *_ in mentions), default=0)
    feature_keys = tuple(f"feature {index}" for index in range(feature_count))
    aspect_mentions = AspectMentions.from_rows(np.array(mentions, int), feature_keys, feature_keys)
    return Dataset(
        items=items,
        interactions=build_interactions(ratings_by_member, items, is_dated),
        categories=ItemLabels.from_links(items, np.array(categories, int).reshape(-1, 3)),
        attributes=ItemLabels.from_links(items, np.array(attributes, int).reshape(-1, 3)),
        title_words=ItemLabels.from_titles(items, [""] * item_count),
        years=np.full(item_count, np.nan),
        load_mentions=lambda extraction: aspect_mentions,
    )


def build_two_cluster_dataset(subcategories=False):
    """Return a planted pattern: members like items 1 to 4 or 6 to 9, and dislike the others.

    The unrated items 5 and 10 belong to the first and the second cluster. Each cluster has its
    own attribute, review feature and category. With `subcategories`, it has two categories: one
    for its odd items and one for its even items.
    """
    ratings_by_member = []
    for first_liked_id, first_disliked_id in [(1, 6), (6, 1)]:
        for skipped_offset in [0, 1, 2, 3] * 3:
            liked = {first_liked_id + offset: 5 for offset in range(4) if offset != skipped_offset}
            ratings_by_member.append(liked | {first_disliked_id + skipped_offset: 1})
    cluster_links = [(item_id, 1 + (item_id > 5), 1) for item_id in range(1, 11)]
    subcategory_links = [
        (item_id, 2 * cluster_id + item_id % 2, 1) for item_id, cluster_id, _ in cluster_links
    ]
    mentions = [
        build_mention(member_id, item_id, int(item_id > 5), phrase_index=int(stars > 3), polarity=1)
        for member_id, ratings in enumerate(ratings_by_member, 1)
        for item_id, stars in ratings.items()
    ]
    return build_dataset(
        ratings_by_member,
        item_count=10,
        categories=subcategory_links if subcategories else cluster_links,
        attributes=cluster_links,
        mentions=mentions,
    )


def build_sequential_dataset():
    """Each member rates 8 consecutive items of a cycle of 30, liking most. Two more are unrated."""
    rng = random.Random(1)
    start_indices = [rng.randrange(SEQUENCE_LENGTH) for _ in range(200)]
    ratings_by_member = [
        {(start + offset) % SEQUENCE_LENGTH + 1: rng.choice([2, 4, 5, 5]) for offset in range(8)}
        for start in start_indices
    ]
    item_count = SEQUENCE_LENGTH + 2
    attributes = [(item_id, item_id % 7 + 1, 1) for item_id in range(1, item_count + 1)]
    return build_dataset(ratings_by_member, item_count, attributes=attributes, is_dated=True)


def build_query(interactions):
    """Return a query in which every item that a member has not reviewed is a candidate."""
    allowed_mask = np.ones(interactions.stars.shape[1], bool)
    return RankingQuery.from_interactions(interactions, allowed_mask, min_length=10)


def predict_rating(predictor, ratings, item_id):
    interactions = build_interactions([ratings], predictor.items)
    [stars] = predictor.predict(interactions, np.array([0]), np.array([item_id - 1]))
    return stars


def recommend_items(ranker, ratings, k=10, only_unreviewed=False, is_dated=False):
    """Return scores by item id, best first."""
    allowed_mask = ranker.items.is_new | (not only_unreviewed)
    interactions = build_interactions([ratings], ranker.items, is_dated)
    [(item_ids, scores)] = rank_items(ranker, interactions, allowed_mask, k)
    return dict(zip(item_ids.tolist(), scores.tolist(), strict=True))


def recommend_top_item(ranker, ratings, is_dated=False):
    return next(iter(recommend_items(ranker, ratings, is_dated=is_dated)))


def explain_item(ranker, ratings, item_id):
    query = build_query(build_interactions([ratings], ranker.items))
    [explanation] = ranker.explain(query, np.array([item_id - 1]))
    return explanation
