"""Generated SVG covers for items with no picture: a scene by category, seeded by the title."""
