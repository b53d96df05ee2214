"""Generating item slugs that are unique within a catalogue."""

from collections.abc import Iterable

from django.utils.text import slugify

from reviewsite.catalogue.models import Catalogue, ItemAlias

_MAX_TITLE_PREFIX_LENGTH = 90
_MAX_STEM_LENGTH = 100
"""This leaves room in `Item.slug` for a numeric suffix."""


def format_slug_source(title: str, year: int | None) -> str:
    """Return the text from which the default slug of an item is made."""
    return f"{title[:_MAX_TITLE_PREFIX_LENGTH]} {year or ''}"


def generate_unique_slug(catalogue: Catalogue, title: str, year: int | None) -> str:
    [slug] = generate_unique_slugs(catalogue, [format_slug_source(title, year)])
    return slug


def generate_unique_slugs(catalogue: Catalogue, texts: Iterable[str]) -> list[str]:
    """Slugify each of `texts`, appending "-2", "-3" and so on if an item or alias has the slug."""
    stems = [(slugify(text, allow_unicode=True) or "item")[:_MAX_STEM_LENGTH] for text in texts]
    item_slugs = catalogue.items.order_by().values_list("slug", flat=True)
    alias_slugs = ItemAlias.objects.filter(item__catalogue=catalogue).values_list("slug", flat=True)
    used_slugs = {*item_slugs.filter(slug__in=stems), *alias_slugs}
    last_suffixes: dict[str, int] = {}
    slugs = []
    for stem in stems:
        slug = stem
        if slug in used_slugs and stem not in last_suffixes:
            # The range contains every numeric suffix and, unlike a prefix match, uses the index.
            used_slugs.update(item_slugs.filter(slug__range=(f"{stem}-1", f"{stem}-a")))
        while slug in used_slugs:
            last_suffixes[stem] = last_suffixes.get(stem, 1) + 1
            slug = f"{stem}-{last_suffixes[stem]}"
        used_slugs.add(slug)
        slugs.append(slug)
    return slugs
