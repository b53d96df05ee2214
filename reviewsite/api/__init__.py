"""The REST API, on Django REST Framework. See docs/api.md."""
