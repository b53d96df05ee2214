"""The demo site: catalogues of real items, with simulated members and reviews."""
