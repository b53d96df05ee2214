"""Serializers for the API's query strings, request bodies and responses.

A serializer's class name, less "Serializer", is its published OpenAPI component name, unless
`component_name` sets another. Subclasses inherit `component_name`, so they must set their own.
Field names and `help_text` are published too.
"""
