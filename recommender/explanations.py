"""Formatting the engine's explanations as sentences for members."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.text import get_text_list

from recommender.engine.explanation import Explanation, ExplanationType
from recommender.selectors import list_attribute_values, list_category_names, list_item_titles

_TEMPLATES = {
    ExplanationType.LIKED_ITEM: "Because you {liked} {item}{fans}",
    ExplanationType.ATTRIBUTE_RULE: (
        "Because you {liked} {item}: its fans like others tagged {quoted_labels}"
    ),
    ExplanationType.CATEGORY_RULE: (
        "Because you {liked} {item}: its fans like others in {quoted_labels}"
    ),
    ExplanationType.SHARED_ATTRIBUTE: "{attribute}, like {item}{others}, which you {liked}",
    ExplanationType.SHARED_CATEGORY: "In {labels}, like {item}{others}, which you {liked}",
    ExplanationType.LIKED_ATTRIBUTE: "{attribute}, like others that you {liked}",
    ExplanationType.LIKED_CATEGORY: "Because you {liked} others in {labels}",
    ExplanationType.COLD_START: "Because you {liked} {item}: its fans like others of this sort",
    ExplanationType.MILDLY_LIKED_ITEM: "Because you quite liked {item}",
    ExplanationType.RATED_ITEM: "Going by your stars for {item}",
    ExplanationType.ALSO_LIKED: "{confidence:.0%} of this one’s fans like it",
    ExplanationType.SHARED_PRAISE: "Also praised for its {features}",
    ExplanationType.MEMBER_PRAISE: "You often praise the {features}, and others praise that here",
    ExplanationType.POPULAR: "Popular with members",
    ExplanationType.TRENDING: "Popular lately",
    ExplanationType.NEW_ITEM: "Nobody has reviewed it yet",
    ExplanationType.RANDOM: "Something different",
}
_STALE_EXPLANATION_TEXT = "Going by what you have seen"
"""For an explanation whose item or labels were deleted or unpublished after training."""
_ATTRIBUTE_TEMPLATES_BY_SLUG = {
    "director": "Directed by {}",
    "cast": "With {}",
    "city": "In {}",
    "country": "In {}",
    "keyword": "Tagged “{}”",
}
_ATTRIBUTE_EXPLANATION_TYPES = (
    ExplanationType.ATTRIBUTE_RULE,
    ExplanationType.SHARED_ATTRIBUTE,
    ExplanationType.LIKED_ATTRIBUTE,
)
"""The types whose `label_ids` are attribute ids. For any other type they are category ids."""
_MIN_DISPLAYED_CONFIDENCE = 0.01


class _Label(NamedTuple):
    name: str
    phrase: str = ""
    """States that an item has the attribute, such as "Directed by John Ford"."""


def format_explanations(explanations: Sequence[Explanation], is_visitor: bool) -> list[str]:
    """Return a sentence for each explanation, using at most three queries.

    With `is_visitor`, a cited item was "looked at" rather than "liked".
    """
    item_ids: set[int] = set()
    attribute_ids: set[int] = set()
    category_ids: set[int] = set()
    for explanation in explanations:
        if explanation.item_id:
            item_ids.add(explanation.item_id)
        label_ids = attribute_ids if _cites_attributes(explanation) else category_ids
        label_ids.update(explanation.label_ids)
    titles = dict(list_item_titles(item_ids))
    attributes = {
        row.id: _Label(row.value, _format_attribute(row.value, row.type__slug, row.type__name))
        for row in list_attribute_values(attribute_ids)
    }
    categories = {
        category_id: _Label(name) for category_id, name in list_category_names(category_ids)
    }
    verb = "looked at" if is_visitor else "liked"
    return [
        _format_explanation(
            explanation, titles, attributes if _cites_attributes(explanation) else categories, verb
        )
        for explanation in explanations
    ]


def _cites_attributes(explanation: Explanation) -> bool:
    return explanation.type in _ATTRIBUTE_EXPLANATION_TYPES


def _format_attribute(value: str, type_slug: str, type_name: str) -> str:
    template = _ATTRIBUTE_TEMPLATES_BY_SLUG.get(type_slug)
    return template.format(value) if template else f"{type_name}: {value}"


def _format_explanation(
    explanation: Explanation,
    titles: Mapping[int, str],
    labels_by_id: Mapping[int, _Label],
    verb: str,
) -> str:
    labels = [labels_by_id[pk] for pk in explanation.label_ids if pk in labels_by_id]
    is_item_missing = explanation.item_id and explanation.item_id not in titles
    if is_item_missing or (explanation.label_ids and not labels):
        return _STALE_EXPLANATION_TEXT
    confidence = explanation.confidence
    shows_confidence = confidence >= _MIN_DISPLAYED_CONFIDENCE
    other_item_count = explanation.other_item_count
    return _TEMPLATES[explanation.type].format(
        liked=verb,
        item=titles[explanation.item_id] if explanation.item_id else "",
        confidence=confidence,
        fans=f": {confidence:.0%} of its fans like this" if shows_confidence else "",
        others=f" and {other_item_count} more" if other_item_count > 0 else "",
        attribute=labels[0].phrase if labels else "",
        labels=get_text_list([label.name for label in labels], "and"),
        quoted_labels=get_text_list([f"“{label.name}”" for label in labels], "and"),
        features=get_text_list(list(explanation.feature_names), "and"),
    )
