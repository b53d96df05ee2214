from django.db import models


class Demo(models.Model):
    """A singleton row that marks the site as a demo, so visitors' data is not treated as real."""

    is_seeded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "This site is a demo"
