"""Django infrastructure shared by all apps. It has no models and no domain logic."""
