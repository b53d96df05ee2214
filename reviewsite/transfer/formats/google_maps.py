"""Reader for Google Maps reviews from Takeout: GeoJSON, in its older or its newer layout."""

import json
from collections.abc import Sequence
from typing import Any

from reviewsite.core.csv_reader import InputFile
from reviewsite.core.exceptions import InputError
from reviewsite.transfer.formats.common import MAX_MEMBER_EXPORT_ROWS, build_item_draft
from reviewsite.transfer.formats.records import (
    ATTRACTION_SCHEMA_TYPE,
    ImportedItem,
    ImportedReview,
    MemberExport,
)
from reviewsite.transfer.parsers import (
    DateParser,
    RatingMap,
    ScaleBounds,
    ScaleConfig,
    parse_bounded_number,
)

MAX_FILE_BYTES = 30_000_000

_RATING_SCALE = ScaleBounds(1, 5)
_RATING_KEYS = ("five_star_rating_published", "Star Rating")
_PREFIX_BYTES = 4096
_BOM_AND_WHITESPACE = b"\xef\xbb\xbf \t\r\n"
_MAX_ADDRESS_LENGTH = 2000


def read_member_export(
    files: Sequence[InputFile], scale_config: ScaleConfig
) -> MemberExport | None:
    """Read the first JSON file that has ratings. Takeout's file of saved places has none."""
    for file in files:
        with file.open("rb") as stream:
            prefix = stream.read(_PREFIX_BYTES)
            if not prefix.lstrip(_BOM_AND_WHITESPACE).startswith(b"{"):
                continue
            content = prefix + stream.read(MAX_FILE_BYTES)
        if any(f'"{key}"'.encode() in content for key in _RATING_KEYS):
            items = _parse_items(file.name, content, scale_config.build_rating_map(_RATING_SCALE))
            return MemberExport("Google Maps", ATTRACTION_SCHEMA_TYPE, items)
    return None


def _parse_items(file_name: str, content: bytes, rating_map: RatingMap) -> list[ImportedItem]:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(
            f"{file_name} is over {MAX_FILE_BYTES // 10**6} MB, far more than any list of reviews."
        )
    items: list[ImportedItem] = []
    try:
        # One feature over the limit is enough for the importer to reject the export.
        for feature in json.loads(content)["features"][: MAX_MEMBER_EXPORT_ROWS + 1]:
            items.append(_parse_feature(feature, rating_map))  # noqa: PERF401 (errors use the length)
    except InputError as error:
        raise InputError(f"{file_name}, review {len(items) + 1}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{file_name} is not whole JSON in the UTF-8 encoding ({error})."
        ) from None
    except KeyError, TypeError, AttributeError:
        raise InputError(
            f"{file_name}, review {len(items) + 1}: it is not as Google writes it."
        ) from None
    return items


def _parse_feature(feature: dict[str, Any], rating_map: RatingMap) -> ImportedItem:
    properties = feature["properties"]
    location = properties.get("location") or properties.get("Location") or {}
    latitude, longitude = _parse_coordinates(feature, location)
    title = _get_text(location, "name", "Business Name")
    draft = build_item_draft(
        title or "A place",
        description=_get_text(location, "address", "Address")[:_MAX_ADDRESS_LENGTH],
        latitude=latitude,
        longitude=longitude,
    )
    review = ImportedReview(
        stars=rating_map[_get_text(properties, *_RATING_KEYS)],
        text=_get_text(properties, "review_text_published", "Review Comment"),
        date=DateParser().parse(_get_text(properties, "date", "Published")),
    )
    return ImportedItem(
        draft,
        reviews=[review] if review.stars or review.text else [],
        skip_reason="" if title else "Google does not say which place it was.",
    )


def _parse_coordinates(
    feature: dict[str, Any], location: dict[str, Any]
) -> tuple[float | None, float | None]:
    """Return the latitude and the longitude. Google writes (0, 0) for an unknown position."""
    raw_longitude, raw_latitude, *_ = (feature.get("geometry") or {}).get("coordinates") or [0, 0]
    if coordinates := location.get("Geo Coordinates"):
        raw_latitude = coordinates["Latitude"]
        raw_longitude = coordinates["Longitude"]
    latitude = parse_bounded_number(str(raw_latitude), "latitude", -90, 90)
    longitude = parse_bounded_number(str(raw_longitude), "longitude", -180, 180)
    return (latitude, longitude) if raw_latitude or raw_longitude else (None, None)


def _get_text(json_object: dict[str, Any], *keys: str) -> str:
    """Return the first non-empty value of `keys`, without NULs or lone surrogates."""
    value = str(next((json_object[key] for key in keys if json_object.get(key)), ""))
    return value.encode(errors="replace").decode().replace("\0", "").strip()
