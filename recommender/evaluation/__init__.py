"""Offline evaluation of the engines. Only `loaders` reads the database."""
