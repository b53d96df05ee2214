"""Member accounts (local, imported and simulated), authentication and API tokens."""
