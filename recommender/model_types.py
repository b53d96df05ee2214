"""The recommender's types of model, and the job under which each is stored.

Job names are a stored format: they are the `job` of `ModelSelection` and `Snapshot` rows.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from recommender.engine.protocols import Predictor, Ranker
from recommender.engine.registry import PREDICTOR_SPECS, RANKER_SPECS
from reviewsite.core.exceptions import InputError
from reviewsite.numeric.config import ConfigError, ModelSpec, Trainable


@dataclass(frozen=True)
class ModelType[ModelT: Trainable]:
    job: str
    specs: Mapping[str, ModelSpec[ModelT]]
    """The models that can do `job`, by name."""

    def get_spec(self, name: str, options: str = "") -> ModelSpec[ModelT]:
        """Return the model called `name` with `options` applied, or raise `InputError`."""
        if name not in self.specs:
            raise InputError(f"{name} cannot {self.job}. Choose from: {', '.join(self.specs)}.")
        try:
            return self.specs[name].with_options(options)
        except ConfigError as error:
            raise InputError(f"Invalid options for {name}: {error}.") from None


RANKER = ModelType[Ranker]("recommend", RANKER_SPECS)
PREDICTOR = ModelType[Predictor]("predict", PREDICTOR_SPECS)
MODEL_TYPES_BY_JOB: dict[str, ModelType[Any]] = {RANKER.job: RANKER, PREDICTOR.job: PREDICTOR}
SIMILAR_ITEMS_JOB = "relate"
"""The job of `SimilarItems`, for which staff cannot select another model."""
