"""Fuzzy membership functions that map ratings to degrees of Like, Neutral and Dislike (2.3.3)."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reviewsite.numeric.sparse import replace_data
from reviewsite.numeric.types import BoolArray, CSRArray, FloatArray

LIKE_THRESHOLD = 0.75
"""The degree of Like from which an item counts as liked: four stars of five."""
_ROUNDING_TOLERANCE = 1e-6


class Memberships(NamedTuple):
    """The degree of membership of each rating in each fuzzy set."""

    like: FloatArray
    neutral: FloatArray
    dislike: FloatArray


@dataclass(frozen=True)
class RatingScale:
    min_stars: float
    max_stars: float

    def clip(self, stars: FloatArray) -> FloatArray:
        return np.clip(stars, self.min_stars, self.max_stars)

    def to_like_degrees(self, stars: FloatArray) -> FloatArray:
        """Return the degree of Like (4.2), linear from 0 at `min_stars` to 1 at `max_stars`."""
        return np.clip((stars - self.min_stars) / (self.max_stars - self.min_stars), 0, 1)

    def to_memberships(self, stars: FloatArray) -> Memberships:
        """Return the three memberships, normalised to sum to 1 as in (2.15)."""
        like = self.to_like_degrees(stars)
        neutral = 1 - np.abs(2 * like - 1)
        total = 1 + neutral
        return Memberships(like / total, neutral / total, (1 - like) / total)

    def is_liked(self, stars: FloatArray) -> BoolArray:
        return self.to_like_degrees(stars) >= LIKE_THRESHOLD - _ROUNDING_TOLERANCE

    def mark_liked(self, stars: CSRArray) -> CSRArray:
        """Return a matrix with 1 for each entry of `stars` that is a like, and 0 for the others."""
        return replace_data(stars, self.is_liked(stars.data).astype(np.float32))
