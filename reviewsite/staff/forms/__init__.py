"""Forms and form fields of the admin."""
