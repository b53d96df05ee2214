"""Loading the features that a catalogue's reviews mention."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from recommender.engine.aspect_mentions import AspectMentions, ExtractionMethod
from reviewsite.catalogue.models import Catalogue, ItemAttribute
from reviewsite.core.progress import create_progress_bar
from reviewsite.reviews.models import Review, ReviewQuerySet
from sentiment.engine.aspect_opinions import FeatureOpinion
from sentiment.engine.aspect_summary import get_most_common_spelling, has_specific_feature
from sentiment.engine.orientation import Polarity
from sentiment.engine.reading.nearest import nearest_pairs
from sentiment.loaders import load_subjects
from sentiment.opinion_resolver import OpinionResolver
from sentiment.serialisation import decode_opinions

MAX_REVIEWS = 200_000

_POLARITY_SIGNS = {Polarity.POSITIVE: 1, Polarity.NEUTRAL: 0, Polarity.NEGATIVE: -1}
# `AspectMentions` holds integer arrays, in which these values mean "none".
_NO_PHRASE_INDEX = -1
_NO_ATTRIBUTE_ID = 0


class _Mention(NamedTuple):
    member_id: int
    item_id: int
    feature_key: str
    feature_spelling: str
    opinion_phrase: str
    polarity_sign: int = 0
    attribute_id: int | None = None
    """The item's attribute that the feature names, such as its director."""


def load_aspect_mentions(
    catalogue: Catalogue, method: ExtractionMethod, resolver: OpinionResolver | None = None
) -> AspectMentions:
    """Return the mentions in the newest `MAX_REVIEWS` reviews.

    Spoilers are excluded, because explanations quote features. `resolver` overrides the
    catalogue's own for `ExtractionMethod.GRAMMAR`.
    """
    reviews = Review.objects.not_hidden().with_text()
    reviews = reviews.filter(item__catalogue=catalogue, is_spoiler=False).order_by("-id")
    if method is ExtractionMethod.GRAMMAR:
        resolver = resolver or OpinionResolver.for_catalogue(catalogue)
        return _encode_mentions(_load_stored_mentions(catalogue, reviews, resolver))
    return _encode_mentions(_extract_nearest_mentions(catalogue, reviews))


def _encode_mentions(mentions: Iterable[_Mention]) -> AspectMentions:
    """Replace feature keys and opinion phrases with indices, in order of first occurrence."""
    feature_indices: dict[str, int] = {}
    phrase_indices = {"": _NO_PHRASE_INDEX}
    spelling_counts: dict[str, Counter[str]] = defaultdict(Counter)
    flat_rows = array("q")
    for mention in mentions:
        flat_rows.extend(
            (
                mention.member_id,
                mention.item_id,
                feature_indices.setdefault(mention.feature_key, len(feature_indices)),
                phrase_indices.setdefault(mention.opinion_phrase, len(phrase_indices) - 1),
                mention.polarity_sign,
                mention.attribute_id or _NO_ATTRIBUTE_ID,
            )
        )
        spelling_counts[mention.feature_key][mention.feature_spelling] += 1
    feature_keys = tuple(feature_indices)
    feature_names = tuple(get_most_common_spelling(spelling_counts[key]) for key in feature_keys)
    return AspectMentions.from_rows(np.array(flat_rows, np.int64), feature_keys, feature_names)


def _load_stored_mentions(
    catalogue: Catalogue, reviews: ReviewQuerySet, resolver: OpinionResolver
) -> Iterator[_Mention]:
    """Yield the opinions that the grammar-based reader stored for each analysed review."""
    people_by_item = _load_people(catalogue)
    columns = ("member_id", "item_id", "title", "text", "analysis__opinions")
    rows = reviews.filter(is_pending=False).values_list(*columns)[:MAX_REVIEWS]
    for member_id, item_id, title, text, stored_opinions in rows.iterator():
        opinions = resolver.resolve(title, text, decode_opinions(stored_opinions or ()))
        for opinion in filter(has_specific_feature, opinions):
            yield _Mention(
                member_id=member_id,
                item_id=item_id,
                feature_key=opinion.key,
                feature_spelling=opinion.feature_label,
                opinion_phrase=opinion.raw_opinion.word,
                polarity_sign=_POLARITY_SIGNS[opinion.polarity],
                attribute_id=_find_named_attribute(opinion, people_by_item[item_id]),
            )


def _load_people(catalogue: Catalogue) -> dict[int, list[tuple[int, str]]]:
    """Return the attribute id and case-folded name of each item's people, by item id."""
    people_by_item = defaultdict(list)
    links = ItemAttribute.objects.filter(item__catalogue=catalogue, attribute__type__is_name=True)
    for item_id, attribute_id, name in links.values_list("item", "attribute", "attribute__value"):
        people_by_item[item_id].append((attribute_id, name.casefold()))
    return people_by_item


def _find_named_attribute(opinion: FeatureOpinion, people: Sequence[tuple[int, str]]) -> int | None:
    if not opinion.raw_opinion.feature.startswith("_"):  # Only a role's key, such as _CAST, does.
        return None
    mentioned_name = opinion.feature_text.casefold()
    return next((attribute_id for attribute_id, name in people if mentioned_name in name), None)


def _extract_nearest_mentions(catalogue: Catalogue, reviews: ReviewQuerySet) -> Iterator[_Mention]:
    """Run the thesis's extraction (6.4.1) on each text. It gives no polarity or attribute."""
    subjects = load_subjects(catalogue, list(catalogue.items.values_list("id", flat=True)))
    rows = reviews.values_list("member_id", "item_id", "title", "text")[:MAX_REVIEWS]
    with create_progress_bar("Finding features", rows.count(), "reviews") as progress_bar:
        for member_id, item_id, title, text in rows.iterator():
            for feature_key, opinion_phrase in nearest_pairs(title, text, subjects[item_id]):
                yield _Mention(member_id, item_id, feature_key, feature_key, opinion_phrase)
            progress_bar.update()
