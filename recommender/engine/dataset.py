"""The input of every model: items, their labels, and the member-item interaction matrix."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from typing import Self
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.aspect_mentions import AspectMentions, ExtractionMethod
from recommender.engine.fuzzy import RatingScale
from reviewsite.numeric.arrays import find_indices
from reviewsite.numeric.sparse import (
    build_csr,
    filter_entries,
    gather_row_entries,
    get_row_slice,
    replace_data,
    take_columns,
    take_rows,
    to_indicator,
)
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray, IntArray

_REVIEW_COLUMN_COUNT = 5
_TITLE_WORD_PATTERN = re.compile(r"\w\w+")


@dataclass(frozen=True)
class ItemIndex:
    """The items of a model. An item's index in `ids` is its index on every matrix's item axis."""

    ids: IntArray
    """Sorted."""
    is_new: BoolArray
    """Whether the item had no review when it was loaded: a cold-start item."""
    scale: RatingScale
    version: int = 0
    """Changes when an item is added, or an unreviewed item is edited."""

    def __len__(self) -> int:
        return len(self.ids)


@dataclass(frozen=True)
class ItemLabels:
    """Categories, attribute values or title words, and the items that have each."""

    ids: IntArray
    """Sorted."""
    group_ids: IntArray
    """For each label, a category's depth in the tree, or the id of an attribute's type."""
    matrix: CSRArray
    """1 where an item has a label. Shape (item_count, label_count)."""

    @classmethod
    def from_links(cls, items: ItemIndex, links: IntArray) -> Self:
        """Build from `links`, whose rows are (item id, label id, group id).

        Duplicate links, and links to items that are not in `items`, are ignored.
        """
        item_ids, label_ids, group_ids = links.T
        item_indices, is_indexed = find_indices(items.ids, item_ids)
        ids, first_links, label_indices = np.unique(
            label_ids[is_indexed], return_index=True, return_inverse=True
        )
        link_counts = build_csr(
            np.ones(len(label_indices)),
            item_indices[is_indexed],
            label_indices,
            (len(items), len(ids)),
        )
        return cls(ids, group_ids[is_indexed][first_links], to_indicator(link_counts))

    @classmethod
    def from_titles(cls, items: ItemIndex, titles: Iterable[str]) -> Self:
        """Label each item with the words of its title. A word's label id is its CRC-32."""
        links = [
            (item_id, crc32(word.encode()), 0)
            for item_id, title in zip(items.ids.tolist(), titles, strict=True)
            for word in set(_TITLE_WORD_PATTERN.findall(title.lower()))
        ]
        return cls.from_links(items, np.array(links, np.int64).reshape(-1, 3))

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def item_counts(self) -> IntArray:
        """The number of items that have each label: its document frequency."""
        return np.bincount(self.matrix.indices, minlength=len(self))

    def get_label_indices(self, item_index: int) -> IntArray:
        return self.matrix.indices[get_row_slice(self.matrix, item_index)]

    def filter_labels(self, mask: BoolArray) -> Self:
        """Return only the labels for which `mask`, of shape (label_count,), is true."""
        indices = np.flatnonzero(mask)
        return type(self)(
            self.ids[indices], self.group_ids[indices], take_columns(self.matrix, indices)
        )


@dataclass(frozen=True)
class ReviewColumns:
    """A table in columns, with one row for each review, in any order."""

    member_ids: IntArray
    item_ids: IntArray
    stars: FloatArray
    """The stated rating, or else the inferred one. NaN if there is neither."""
    days: FloatArray
    """The review's date, in days since the Unix epoch. NaN if it has none."""
    inferred_stars: FloatArray
    """The rating inferred from the review's text. NaN if there is none."""

    @classmethod
    def from_rows(cls, rows: FloatArray) -> Self:
        """Build from `rows`, whose columns are in field order. Omitted trailing columns are NaN."""
        if missing_count := _REVIEW_COLUMN_COUNT - rows.shape[1]:
            rows = np.hstack([rows, np.full((len(rows), missing_count), np.nan)])
        member_ids, item_ids, stars, days, inferred_stars = rows.T
        return cls(
            member_ids.astype(np.int64), item_ids.astype(np.int64), stars, days, inferred_stars
        )

    def take_rows(self, rows: IntArray | BoolArray) -> Self:
        """Return the reviews selected by `rows`, which holds indices or is a mask."""
        return type(self)(
            member_ids=self.member_ids[rows],
            item_ids=self.item_ids[rows],
            stars=self.stars[rows],
            days=self.days[rows],
            inferred_stars=self.inferred_stars[rows],
        )


@dataclass(frozen=True)
class Interactions:
    """The rating histories of some members. Each matrix has shape (member_count, item_count)."""

    member_ids: IntArray
    stars: CSRArray
    days: FloatArray
    """The date of each entry of `stars`, as in `ReviewColumns`."""
    inferred_stars: FloatArray
    """The inferred rating for each entry of `stars`, as in `ReviewColumns`."""
    reviewed: CSRArray
    """1 for each review or dismissal, rated or not. An item with both has two entries."""
    last_active_days: FloatArray
    """The date of each member's last rating or visit, whichever is later. NaN if unknown."""

    @classmethod
    def from_reviews(
        cls,
        reviews: ReviewColumns,
        member_ids: IntArray,
        items: ItemIndex,
        last_visit_days: FloatArray | None = None,
    ) -> Self:
        """Build a row for each of the sorted `member_ids`, with which `last_visit_days` aligns.

        Reviews by other members, or of items that are not in `items`, are ignored.
        """
        rows, is_member = find_indices(member_ids, reviews.member_ids)
        columns, is_item = find_indices(items.ids, reviews.item_ids)
        included = np.flatnonzero(is_member & is_item)
        included = included[np.argsort(rows[included] * len(items) + columns[included])]
        stars = reviews.stars[included].astype(np.float32)
        indptr = rows[included].searchsorted(np.arange(len(member_ids) + 1)).astype(np.int32)
        all_reviews = csr_array(
            (stars, columns[included].astype(np.int32), indptr),
            shape=(len(member_ids), len(items)),
        )
        is_rated = ~np.isnan(stars)
        rated = included[is_rated]
        last_active_days = (
            np.full(len(member_ids), np.nan) if last_visit_days is None else last_visit_days.copy()
        )
        np.fmax.at(last_active_days, rows[rated], reviews.days[rated])
        return cls(
            member_ids=member_ids,
            stars=filter_entries(all_reviews, is_rated),
            days=reviews.days[rated],
            inferred_stars=reviews.inferred_stars[rated],
            reviewed=to_indicator(all_reviews),
            last_active_days=last_active_days,
        )

    def __len__(self) -> int:
        return len(self.member_ids)

    @cached_property
    def fingerprint(self) -> bytes:
        """A cache key: a hash of the ratings and their dates that ignores `member_ids`."""
        arrays = (
            self.stars.indptr,
            self.stars.indices,
            self.stars.data,
            self.days,
            self.inferred_stars,
            self.last_active_days,
        )
        return blake2b(b"".join(array.tobytes() for array in arrays), digest_size=16).digest()

    def take_rows(self, rows: IntArray) -> Self:
        """Return the interactions of the members at `rows`. A row may be repeated."""
        entry_indices, _ = gather_row_entries(self.stars, rows)
        return type(self)(
            member_ids=self.member_ids[rows],
            stars=take_rows(self.stars, rows),
            days=self.days[entry_indices],
            inferred_stars=self.inferred_stars[entry_indices],
            reviewed=take_rows(self.reviewed, rows),
            last_active_days=self.last_active_days[rows],
        )

    def filter_ratings(self, mask: BoolArray) -> Self:
        """Keep the entries of `stars` for which `mask` is true. Only they remain `reviewed`."""
        stars = filter_entries(self.stars, mask)
        return replace(
            self,
            stars=stars,
            days=self.days[mask],
            inferred_stars=self.inferred_stars[mask],
            reviewed=to_indicator(stars),
        )


@dataclass(frozen=True)
class Dataset:
    """The training data of one catalogue."""

    items: ItemIndex
    interactions: Interactions
    categories: ItemLabels
    """Each item's categories, and all their ancestors."""
    attributes: ItemLabels
    """Only the attribute values that are enabled for cold start."""
    title_words: ItemLabels
    years: FloatArray
    """NaN for an item that has none."""
    load_mentions: Callable[[ExtractionMethod], AspectMentions] = AspectMentions.empty
    """A callback, because loading mentions is slow and most models do not use them."""

    @property
    def stars(self) -> CSRArray:
        return self.interactions.stars

    @cached_property
    def like_degrees(self) -> CSRArray:
        """The degree of Like (4.2) of each entry of `stars`."""
        return replace_data(self.stars, self.items.scale.to_like_degrees(self.stars.data))

    def take_members(self, rows: IntArray) -> Self:
        """Return the dataset with only the interactions of the members at `rows`."""
        return replace(self, interactions=self.interactions.take_rows(rows))


def average_stars_by_label(stars: CSRArray, label_matrix: CSRArray) -> CSRArray:
    """Return each member's mean rating of the items that have each label.

    `label_matrix` is an `ItemLabels.matrix`. The result has shape (member_count, label_count).
    """
    # Ratings are positive, so both products have the same sparsity structure.
    sums = stars @ label_matrix
    counts = to_indicator(stars) @ label_matrix
    return replace_data(sums, sums.data / counts.data)
