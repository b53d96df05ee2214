"""URL helpers. An object's URL segment is its primary key and a slug, as in `12-film-noir`."""

from functools import lru_cache

from django.urls import register_converter, reverse
from django.utils.text import slugify

_URL_CACHE_SIZE = 20_000
_MAX_SLUG_LENGTH = 60


@lru_cache(maxsize=_URL_CACHE_SIZE)
def reverse_cached(view_name: str, *args: str | int) -> str:
    """Return `reverse(view_name, args=args)`, memoised: one page can link to hundreds of rows."""
    return reverse(view_name, args=args)


@lru_cache(maxsize=_URL_CACHE_SIZE)
def format_id_slug(pk: int, name: str) -> str:
    """Return the URL segment `<pk>-<slug of name>`, or `<pk>` alone if the slug is empty."""
    slug = slugify(name, allow_unicode=True)[:_MAX_SLUG_LENGTH]
    return f"{pk}-{slug}".rstrip("-")


class IdSlugConverter:
    """Path converter for `format_id_slug`. It ignores the slug, so links survive a rename."""

    regex = r"[0-9]{1,18}(?:-[-\w]*)?"

    def to_python(self, value: str) -> int:
        pk, _, _slug = value.partition("-")
        return int(pk)

    def to_url(self, value: object) -> str:
        return str(value)


register_converter(IdSlugConverter, "id")
