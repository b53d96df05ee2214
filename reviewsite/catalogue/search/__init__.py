"""Full-text and fuzzy search of items, attributes and categories."""
