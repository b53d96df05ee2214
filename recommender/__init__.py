"""Item recommendations and rating predictions: the Django app around `recommender.engine`."""
