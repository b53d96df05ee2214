"""The API's views, one class for each URL.

`extend_schema` holds the published operation ids and descriptions. Docstrings are not published.
"""
