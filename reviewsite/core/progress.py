"""Progress bars on stderr. Commands enable them; tasks and views run the same code without."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock
from typing import NoReturn

from tqdm import tqdm

# tqdm's default is a multiprocessing lock, which starts a resource tracker process.
tqdm.set_lock(RLock())

_is_enabled: ContextVar[bool] = ContextVar("progress_bars_enabled", default=False)


@contextmanager
def enable_progress_bars(enabled: bool) -> Iterator[None]:
    reset_token = _is_enabled.set(enabled)
    try:
        yield
    finally:
        _is_enabled.reset(reset_token)


def create_progress_bar(label: str, total: int | None, unit: str) -> tqdm[NoReturn]:
    """Return a bar, which is hidden outside `enable_progress_bars` or if `total` is 0."""
    is_visible = _is_enabled.get() and total != 0
    return tqdm(desc=label, total=total, unit=f" {unit}", mininterval=0.5, disable=not is_visible)
