"""Catalogues, with their category trees, attributes and items."""
