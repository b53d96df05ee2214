"""Import and export of catalogues and of members' histories. See docs/importing.md."""
