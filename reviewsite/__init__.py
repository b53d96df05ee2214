"""The site: its settings, its addresses and its own apps."""
