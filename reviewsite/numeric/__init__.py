"""Array helpers, caches and model configs that the engines share. It imports no Django."""
