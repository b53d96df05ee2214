"""Loaders that convert database rows to the engine's arrays."""
