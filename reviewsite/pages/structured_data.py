"""An item page's schema.org JSON-LD, and its links to other sites."""

import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from reviewsite.catalogue.constants import CITY_TYPE_SLUG, MAX_STARS
from reviewsite.catalogue.models import Attribute, Item
from reviewsite.core.links import Link

# schema.org properties, by the slug of the attribute type.
_PERSON_PROPERTIES = {"director": "director", "cast": "actor", "author": "author"}
_ADDRESS_PROPERTIES = {CITY_TYPE_SLUG: "addressLocality", "country": "addressCountry"}
_SCRIPT_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}
_MAP_ZOOM_LEVEL = 16


def build_json_ld(request: HttpRequest, item: Item, attributes: Iterable[Attribute]) -> SafeString:
    """Return the JSON-LD of `item` without empty properties, escaped for a script element."""
    properties: dict[str, Any] = {
        "@context": "https://schema.org",
        "@type": item.catalogue.schema_type,
        "name": item.title,
        "url": request.build_absolute_uri(item.get_absolute_url()),
        "description": item.description,
        "image": request.build_absolute_uri(item.cover_url) if item.picture else None,
        "dateCreated": str(item.year) if item.year and item.latitude is None else None,
    }
    for attribute in attributes:
        if name := _PERSON_PROPERTIES.get(attribute.type.slug):
            properties.setdefault(name, []).append({"@type": "Person", "name": attribute.value})
        elif name := _ADDRESS_PROPERTIES.get(attribute.type.slug):
            address = properties.setdefault("address", {"@type": "PostalAddress"})
            address.setdefault(name, attribute.value)
    if _has_coordinates(item):
        properties["geo"] = {
            "@type": "GeoCoordinates",
            "latitude": item.latitude,
            "longitude": item.longitude,
        }
    if item.average:
        properties["aggregateRating"] = {
            "@type": "AggregateRating",
            "ratingValue": round(item.average, 2),
            "ratingCount": item.rating_count,
            "worstRating": item.catalogue.star_step,
            "bestRating": MAX_STARS,
        }
    document = json.dumps({name: value for name, value in properties.items() if value})
    return mark_safe(document.translate(_SCRIPT_ESCAPES))


def build_external_links(item: Item, attributes: Iterable[Attribute]) -> list[Link]:
    """Return the links to OpenStreetMap, IMDb and TMDB that the data of `item` allows."""
    links = []
    cities = [attribute.value for attribute in attributes if attribute.type.slug == CITY_TYPE_SLUG]
    if _has_coordinates(item):
        query = urlencode({"mlat": item.latitude, "mlon": item.longitude, "zoom": _MAP_ZOOM_LEVEL})
        links.append(Link("Map", f"https://www.openstreetmap.org/?{query}"))
    elif cities:
        query = urlencode({"query": f"{item.title}, {cities[0]}"})
        links.append(Link("Map", f"https://www.openstreetmap.org/search?{query}"))
    if match := re.fullmatch("(?:tt)?([0-9]+)", item.imdb_id):
        links.append(Link("IMDb", f"https://www.imdb.com/title/tt{match[1]:0>7}/"))
    if re.fullmatch("[0-9]+", item.tmdb_id):
        links.append(Link("TMDB", f"https://www.themoviedb.org/movie/{item.tmdb_id}"))
    return links


def _has_coordinates(item: Item) -> bool:
    return item.latitude is not None and item.longitude is not None
