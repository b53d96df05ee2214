"""Form fields shared by several apps."""

from typing import Any

from django import forms


class MultilineCharField(forms.CharField):
    """Normalises the CRLF that browsers submit to LF, so that a line break is one character."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")
