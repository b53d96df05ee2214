"""Top-N rankers: the default hybrid (`blend`), FARAMS, CLARE, and baselines."""
