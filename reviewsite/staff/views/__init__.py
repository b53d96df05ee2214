"""Admin views that belong to no model admin. `staff.urls` routes them."""
