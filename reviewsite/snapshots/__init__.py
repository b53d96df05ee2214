"""Training runs, and the immutable model files that they publish."""
