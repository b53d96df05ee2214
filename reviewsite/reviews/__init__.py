"""Reviews (a rating, text or both, one per member and item), votes, reports and watchlists."""
