"""The row of buttons with which a member rates an item."""

from dataclasses import dataclass
from functools import lru_cache

from reviewsite.catalogue.constants import MAX_STARS
from reviewsite.core.formatting import format_stars


@dataclass(frozen=True)
class StarButton:
    value: str
    label: str
    is_filled: bool
    is_half_filled: bool
    is_pressed: bool


@lru_cache(maxsize=64)
def build_star_buttons(member_stars: float | None, step: float) -> tuple[StarButton, ...]:
    """Return a button for each `step` of the scale, filled up to `member_stars`.

    Stars between two steps, such as 3.5 on a card's whole-star row, fill the last button to the
    nearest half.
    """
    stars = member_stars or 0
    values = (step * index for index in range(1, int(MAX_STARS / step) + 1))
    return tuple(
        StarButton(
            value=f"{value:g}",
            label=format_stars(value),
            is_filled=stars >= value - 0.25 * step,
            is_half_filled=value - 0.25 * step > stars >= value - 0.75 * step,
            is_pressed=stars == value,
        )
        for value in values
    )
