from collections.abc import Callable

from reviewsite.catalogue.commands import CatalogueCommand
from reviewsite.catalogue.models import Catalogue
from reviewsite.snapshots.registry import get_current_model


class ModelCommand(CatalogueCommand):
    """A command whose `--model` may name a model that the site has not trained."""

    def load_or_fit_model[T](
        self,
        catalogue: Catalogue,
        job: str,
        name: str,
        model_class: type[T],
        fit: Callable[[Catalogue, str], T],
    ) -> T:
        """Return the published model, or else `fit(catalogue, name)` without publishing it."""
        if (model := get_current_model(catalogue, job, name, model_class)) is not None:
            return model
        self.write_status(f"Fitting {name} for this run only. To keep it: train --model {name}")
        return fit(catalogue, name)
