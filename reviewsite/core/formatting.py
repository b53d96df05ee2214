"""Display formats shared by the public pages and the admin."""


def format_stars(stars: float) -> str:
    """Return `stars` rounded to one decimal place, with its unit: "1 star", "3.8 stars"."""
    rounded = round(stars, 1)
    return f"{rounded:g} {'star' if rounded == 1 else 'stars'}"
