"""The item, review and prediction lists that the pages and the API share.

Functions here take typed arguments. Each interface parses its own request and renders the result.
"""
