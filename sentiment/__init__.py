"""Review analysis: opinion extraction, rating inference and feature summaries."""
