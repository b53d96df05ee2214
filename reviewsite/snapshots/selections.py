"""A staff-selected model as a plain value, for code that does not use the ORM."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class SelectedModel:
    job: str
    name: str
    options: str = ""

    @property
    def label(self) -> str:
        """The name followed by any options, such as "far longest_body=2"."""
        return f"{self.name} {self.options}".strip()

    def to_json(self) -> dict[str, str]:
        """Return an element of `TrainingRun.selections`. The keys are a stored format."""
        return {"job": self.job, "model": self.name, "options": self.options}

    @classmethod
    def from_json(cls, stored: Mapping[str, str]) -> Self:
        return cls(job=stored["job"], name=stored["model"], options=stored["options"])
