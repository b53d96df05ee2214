"""The default rating model, `blend`, and its components. Start at `model`."""
