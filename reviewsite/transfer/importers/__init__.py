"""Importers, which validate the records from `formats` and write them to the database."""
