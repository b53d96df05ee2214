"""The plain-English titles of the jobs and descriptions of the models, as staff read them."""

from recommender.model_types import PREDICTOR, RANKER
from sentiment.inference import ANALYSIS_JOB

JOB_TITLES = {
    RANKER.job: "Suggestions",
    PREDICTOR.job: "Predicted stars",
    ANALYSIS_JOB: "Stars from words",
}

_RECOMMENDER_DESCRIPTIONS = {
    "blend": "Several methods, weighed on this catalogue’s own data. The best for most sites.",
    "farams": "Fuzzy rules between items, filled out by rules between categories.",
    "far": "Fuzzy rules between items alone.",
    "ms": "As farams, but an item is either liked or not.",
    "ar": "Plain rules between items.",
    "mar": "Plain rules with one threshold for all items.",
    "asarm": "Plain rules, judged among those who rated the item.",
    "clare": "Rules by way of attributes, which reach items that nobody has rated.",
    "naive-bayes": "A classifier for each member, on attributes.",
    "popular": "The same well-liked items for everybody.",
    "random": "Chance, as a baseline.",
    "user-knn": "The stars of the members who rate most alike.",
    "item-knn": "The member’s stars for the items that are rated most alike.",
    "review-item-knn": "The member’s stars for the items that are reviewed most alike.",
    "category-mean": "The member’s average in the item’s categories.",
    "review-category-knn": "The member’s average in the categories that are reviewed most alike.",
    "review-features": "How the member feels about what the item’s categories are reviewed for.",
    "majority": "The commonest rating, as a baseline.",
}
_RATING_MODEL_DESCRIPTIONS = {
    "blend": "Words, word pairs, a lexicon, and the habits of the author.",
    "pref": "The stars that each adjective tends to go with.",
    "pref-pruned": "As pref, with only the adjectives that a lexicon lists.",
    "majority": _RECOMMENDER_DESCRIPTIONS["majority"],
    "item-mean": "The item’s average, whatever the words.",
    "naive-bayes": "The likeliest stars, given the adjectives.",
    "dave": "The stars that the adjectives lean to most.",
    "svr": "A regression on which adjectives are there.",
    "graph": "As svr, drawn towards reviews that are as positive.",
    "summed-strengths": "Low, middling or high, by the strongest adjectives.",
    "summed-strengths-2": "Low or high, by the strongest adjectives.",
}


def get_model_description(job: str, name: str) -> str | None:
    descriptions = _RATING_MODEL_DESCRIPTIONS if job == ANALYSIS_JOB else _RECOMMENDER_DESCRIPTIONS
    return descriptions.get(name)
