"""Memoised rendering of the template fragments that a page repeats many times.

Rendering 36 cards through the template engine would make a page a third slower.
"""

import secrets
from collections.abc import Hashable, Mapping
from functools import lru_cache

from django.db.models import Model
from django.template import Context, Engine, Template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

_FRAGMENT_CACHE_SIZE = 2048
_SLOT_DELIMITER = secrets.token_hex(16)
"""Random, so that no user's text can contain it."""


def render_fragment(template_name: str, /, **values: object) -> SafeString:
    """Render a template or partial with only `values` in its context: no request, no user."""
    return Engine.get_default().get_template(template_name).render(Context(values))


def render_cached_fragment(
    template_name: str, slots: Mapping[str, str] | None = None, /, **values: Hashable
) -> SafeString:
    """Return `render_fragment(template_name, **slots, **values)`, using a per-process LRU cache.

    `values` are the cache key. They must be immutable and compare by content: strings, numbers,
    tuples and frozen dataclasses. The template can read nothing else, so no entry is ever stale.

    `slots` are strings that differ on most calls, such as a title or a CSRF token. They are
    escaped and substituted after the cache lookup ("donut caching"), so one entry serves them all.
    The template may output a slot or test whether it is empty, but not filter or compare it.
    """
    slots = slots or {}
    # Keying on the compiled template makes the autoreloader's edits take effect.
    template = Engine.get_default().get_template(template_name)
    slot_states = tuple([(name, bool(text)) for name, text in slots.items()])
    parts = list(_render_with_placeholders(template, slot_states, **values))
    slot_names = parts[1::2]
    escaped_slots = {name: conditional_escape(slots[name]) for name in set(slot_names)}
    parts[1::2] = [escaped_slots[name] for name in slot_names]
    return SafeString("".join(parts))


@lru_cache(maxsize=_FRAGMENT_CACHE_SIZE)
def _render_with_placeholders(
    template: Template, slot_states: tuple[tuple[str, bool], ...], /, **values: Hashable
) -> tuple[str, ...]:
    """Return the output split at its slots: literal text at even indices, slot names at odd."""
    for name, value in values.items():
        if isinstance(value, Model):
            raise TypeError(
                f"{name} is a model instance, which compares by primary key; pass its field values"
            )
    placeholders = {
        name: f"{_SLOT_DELIMITER}{name}{_SLOT_DELIMITER}" if has_text else ""
        for name, has_text in slot_states
    }
    return tuple(template.render(Context(values | placeholders)).split(_SLOT_DELIMITER))
