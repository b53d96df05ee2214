"""The models that serve a catalogue's requests, with their fallbacks."""

from functools import cached_property

import numpy as np

from recommender.engine.protocols import Predictor, Scorer
from recommender.engine.rankers.fallback import FallbackScorer
from recommender.engine.registry import DEFAULT_MODEL_NAME
from recommender.engine.similar_items import SimilarItems
from recommender.loaders.items import build_fallback_ranker
from recommender.model_types import PREDICTOR, RANKER, SIMILAR_ITEMS_JOB, ModelType
from recommender.selectors import get_selected_models
from reviewsite.catalogue.models import Catalogue
from reviewsite.numeric.config import Trainable
from reviewsite.snapshots.registry import ModelRegistry
from reviewsite.snapshots.selections import SelectedModel


class ServingModels:
    """The models that were current at construction. Create one for each request or command."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._registry = ModelRegistry(catalogue)

    @cached_property
    def ranker(self) -> Scorer:
        """The selected ranker, backfilled by the default one.

        The default serves alone unless both have the same items. If it is not trained either,
        items are ranked by their total stars.
        """
        default = self.get_model(RANKER, DEFAULT_MODEL_NAME)
        selected = self._get_selected_model(RANKER)
        if default and selected and np.array_equal(selected.items.ids, default.items.ids):
            return FallbackScorer(selected, default)
        return default or build_fallback_ranker(self.catalogue)

    @cached_property
    def predictor(self) -> Predictor | None:
        return self._get_selected_model(PREDICTOR) or self.get_model(PREDICTOR, DEFAULT_MODEL_NAME)

    @cached_property
    def similar_items(self) -> SimilarItems | None:
        return self._registry.get_model(SIMILAR_ITEMS_JOB, DEFAULT_MODEL_NAME, SimilarItems)

    def get_model[T: Trainable](self, model_type: ModelType[T], name: str) -> T | None:
        """Return the published model called `name`, whether or not staff selected it."""
        return self._registry.get_model(model_type.job, name, model_type.specs[name].model_class)

    @cached_property
    def _selected_models(self) -> dict[str, SelectedModel]:
        return get_selected_models(self.catalogue)

    def _get_selected_model[T: Trainable](self, model_type: ModelType[T]) -> T | None:
        """Return None if staff selected the default, or a model that is not trained yet."""
        selected = self._selected_models.get(model_type.job)
        if selected and selected.name != DEFAULT_MODEL_NAME and selected.name in model_type.specs:
            return self.get_model(model_type, selected.name)
        return None
