"""The parameters of an experiment that the caller chooses."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

DEFAULT_SEED = 1


@dataclass(frozen=True, kw_only=True)
class ExperimentConfig:
    seed: int = DEFAULT_SEED
    split_count: int | None = None
    """None selects the experiment's default."""
    attribute_slugs: Collection[str] = ()
    """The attribute types that `clare` uses where it does not vary them. Empty means all."""
    max_review_count: int | None = None
    """The sample size of `farams` and `clare`. None selects the experiment's default."""

    def create_rng(self, *stream: int) -> Generator:
        """Return a generator that depends only on `seed` and on `stream`, which names its use."""
        return np.random.default_rng([self.seed, *stream])
