"""Drop-down menus of links, for the filters and sort orders of a list."""

from dataclasses import dataclass

from reviewsite.core.links import Link


@dataclass(frozen=True)
class Menu:
    name: str
    links: tuple[Link, ...]

    @property
    def selected_link(self) -> Link | None:
        return next((link for link in self.links if link.is_selected), None)


@dataclass(frozen=True)
class Toolbar:
    filter_menus: list[Menu]
    sort_menu: Menu
    removal_links: list[Link]
    """For each active filter, a link to the same list without it."""
