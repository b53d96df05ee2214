"""Every write to reviews, votes, reports and watchlists."""
