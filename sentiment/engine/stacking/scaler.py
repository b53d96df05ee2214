"""Feature standardisation with constants that are part of the config, and are not fitted."""

from dataclasses import dataclass

from reviewsite.numeric.config import ModelConfig, hyperparameter
from reviewsite.numeric.types import FloatArray


@dataclass(frozen=True, kw_only=True)
class Scaler(ModelConfig):
    """Brings a feature to a mean near 0, and to a spread that reflects its importance."""

    centre: float = hyperparameter(0.0)
    scale: float = hyperparameter(1.0, ge=0)

    def transform(self, values: FloatArray) -> FloatArray:
        return self.scale * (values - self.centre)
