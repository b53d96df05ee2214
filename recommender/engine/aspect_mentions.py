"""Mentions of features (aspects) in review texts, as input to the recommender."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from reviewsite.numeric.types import BoolArray, IntArray

_COLUMN_COUNT = 6


class ExtractionMethod(StrEnum):
    NEAREST = "nearest"
    """The thesis's rule (6.4.1): each run of nouns, with the nearest opinion phrase, if any."""
    GRAMMAR = "grammar"
    """The feature-opinion pairs that the site shows to members."""


@dataclass(frozen=True)
class AspectMentions:
    """A table in columns, with one row for each mention of a feature in a review."""

    member_ids: IntArray
    item_ids: IntArray
    feature_indices: IntArray
    """Indices into `feature_keys` and `feature_names`."""
    phrase_indices: IntArray
    """Equal for mentions with the same opinion phrase; -1 for a mention without one."""
    polarities: IntArray
    """1 for positive, -1 for negative, and 0 for neutral or unknown."""
    attribute_ids: IntArray
    """The id of the attribute that the feature names, such as a director; 0 if it names none."""
    feature_keys: tuple[str, ...]
    feature_names: tuple[str, ...]
    """The display name for each of `feature_keys`."""

    @classmethod
    def from_rows(
        cls, rows: IntArray, feature_keys: tuple[str, ...], feature_names: tuple[str, ...]
    ) -> Self:
        """Build from `rows`, flat or of shape (mention_count, 6), with columns in field order."""
        member_ids, item_ids, feature_indices, phrase_indices, polarities, attribute_ids = (
            rows.reshape(-1, _COLUMN_COUNT).T
        )
        return cls(
            member_ids=member_ids,
            item_ids=item_ids,
            feature_indices=feature_indices,
            phrase_indices=phrase_indices,
            polarities=polarities,
            attribute_ids=attribute_ids,
            feature_keys=feature_keys,
            feature_names=feature_names,
        )

    @classmethod
    def empty(cls, extraction: ExtractionMethod) -> Self:
        """Return no mentions. This is the default of `Dataset.load_mentions`."""
        return cls.from_rows(np.zeros(0, np.int64), (), ())

    def filter_rows(self, mask: BoolArray) -> Self:
        """Return the rows selected by `mask`, with features renumbered by first occurrence.

        The result is the same as if the other rows had never been loaded.
        """
        old_indices = self.feature_indices[mask]
        _, first_rows = np.unique(old_indices, return_index=True)
        used_features = old_indices[np.sort(first_rows)]
        new_index_by_old = np.zeros(len(self.feature_keys), np.int64)
        new_index_by_old[used_features] = np.arange(len(used_features))
        return type(self)(
            member_ids=self.member_ids[mask],
            item_ids=self.item_ids[mask],
            feature_indices=new_index_by_old[old_indices],
            phrase_indices=self.phrase_indices[mask],
            polarities=self.polarities[mask],
            attribute_ids=self.attribute_ids[mask],
            feature_keys=tuple(self.feature_keys[index] for index in used_features.tolist()),
            feature_names=tuple(self.feature_names[index] for index in used_features.tolist()),
        )
