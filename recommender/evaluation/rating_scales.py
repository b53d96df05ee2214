"""The thesis's 2-, 3- and 4-point scales (5.4.1), mapped onto stars for the engines.

The classes get evenly spaced stars that end at `MAX_STARS`. The engines train on those, and an
error in stars divided by the spacing is an error in classes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from reviewsite.catalogue.constants import MAX_STARS
from reviewsite.numeric.types import FloatArray, IntArray
from sentiment.engine.baselines.classifiers import THREE_POINT_CLASSES, TWO_POINT_CLASSES
from sentiment.engine.corpus import Document
from sentiment.engine.dictionary import stars_to_level

UNRATED_CLASS = -1


@dataclass(frozen=True)
class CoarseScale:
    level_classes: tuple[int, ...]
    """The class index of each of the ten levels, from half a star upwards."""
    spacing: float
    """The stars between adjacent classes."""

    def __str__(self) -> str:
        return f"{self.class_count}-point"

    @property
    def class_count(self) -> int:
        return max(self.level_classes) + 1

    @property
    def min_stars(self) -> float:
        return MAX_STARS - (self.class_count - 1) * self.spacing

    def to_classes(self, ratings: Iterable[float | None]) -> IntArray:
        """Return the class index of each rating, or `UNRATED_CLASS` for None or NaN."""
        levels = [
            0 if stars is None or np.isnan(stars) else stars_to_level(stars) for stars in ratings
        ]
        return np.array([UNRATED_CLASS, *self.level_classes])[levels]

    def quantise_stars(self, ratings: Iterable[float | None]) -> FloatArray:
        """Return the stars of each rating's class, or NaN for None or NaN."""
        classes = self.to_classes(ratings)
        return np.where(classes == UNRATED_CLASS, np.nan, self.min_stars + classes * self.spacing)

    def quantise_documents(self, documents: Sequence[Document]) -> list[Document]:
        class_stars = self.quantise_stars(document.stars for document in documents).tolist()
        return [
            document if document.stars is None else document._replace(stars=stars)
            for document, stars in zip(documents, class_stars, strict=True)
        ]


TWO_POINT = CoarseScale(TWO_POINT_CLASSES, spacing=4.0)
THREE_POINT = CoarseScale(THREE_POINT_CLASSES, spacing=2.0)
FOUR_POINT = CoarseScale((0, 0, 0, 1, 1, 2, 2, 3, 3, 3), spacing=1.5)
