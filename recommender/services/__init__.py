"""The recommender's writes: member feedback, training, validation and staff's actions."""
