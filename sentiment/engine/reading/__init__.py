"""Rule-based text analysis: opinion words, feature:opinion pairs and explicit ratings.

`reader.read` is the entry point, and docs/reading.md describes the pipeline. Section numbers
refer to Leung's thesis (2008).
"""
