"""Constants that the catalogue shares with the apps above it."""

MIN_STARS = 0.5
MAX_STARS = 5.0
POINTS_PER_STAR = 10_000
"""Star totals are stored as integers, so adding and subtracting a rating has no rounding error."""
MIN_RATINGS_FOR_AVERAGE = 3

CITY_TYPE_SLUG = "city"
"""The slug of the attribute type that locates an item, in catalogues that have one."""

MAX_QUERY_LENGTH = 200
MAX_SEARCH_RESULTS = 240

RESERVED_SLUGS = (
    "accounts",
    "admin",
    "api",
    "demo",
    "for-you",
    "healthz",
    "media",
    "members",
    "propose",
    "reviews",
    "search",
    "settings",
    "static",
    "taste",
    "to-see",
    "welcome",
)
"""First segments of the site's URL paths, which a catalogue's slug would collide with."""
