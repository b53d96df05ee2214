from collections.abc import Collection, Iterator

from reviewsite.core.progress import create_progress_bar


def iterate_with_progress[T](label: str, steps: Collection[T], unit: str = "models") -> Iterator[T]:
    """Yield each of `steps`, and advance a progress bar when the caller has handled it."""
    with create_progress_bar(label, len(steps), unit) as progress_bar:
        for step in steps:
            yield step
            progress_bar.update()
