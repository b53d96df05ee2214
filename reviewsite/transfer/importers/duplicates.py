"""Duplicate detection for more integers than should be held in memory."""

from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Self

import numpy as np

_PARTITION_COUNT = 64


class DuplicateFinder(ExitStack):
    """Hash-partitions 64-bit integers into temporary files, and loads one file at a time.

    Use it as a context manager, which deletes the files.
    """

    def __enter__(self) -> Self:
        self._partition_files = [
            self.enter_context(TemporaryFile())  # noqa: SIM115 (the stack closes it)
            for _ in range(_PARTITION_COUNT)
        ]
        return self

    def add_values(self, values: list[int]) -> None:
        array = np.array(values, np.int64)
        partition_indices = array % _PARTITION_COUNT
        for index, file in enumerate(self._partition_files):
            file.write(array[partition_indices == index].tobytes())

    def find_duplicates(self) -> list[int]:
        """Return the values that were added more than once."""
        duplicates = []
        for file in self._partition_files:
            file.seek(0)
            values, counts = np.unique(np.frombuffer(file.read(), np.int64), return_counts=True)
            duplicates += values[counts > 1].tolist()
        return duplicates
