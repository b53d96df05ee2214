"""Every write to catalogues, items, categories and attributes."""
