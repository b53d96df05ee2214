"""A form for the options of a model's config."""

from typing import Any

from django import forms
from django.http import QueryDict

from reviewsite.numeric.config import ConfigField, ModelSpec

_HELP_TEXTS = {
    "crisp": "An item is liked or not, with no degrees between.",
    "categories": "Fill a short list from rules between categories.",
    "longest_body": "How many liked items a rule can start from: 1 to 8.",
    "least_confidence": "Leave out weaker rules: 0 to 1.",
    "dislikes": "A rule can also start from an item that was not liked.",
    "score": "The measures that weigh a rule.",
    "one_threshold": "The same least support for all items.",
    "above_mean": "Liked means above the member’s own average.",
    "raters_only": "Count only the members who rated the suggested item.",
    "opinions": "Praise or criticism of a named person stands in for the stars.",
    "pearson": "Compare members by correlation.",
    "full_overlap": "Members who share fewer items than this count for less.",
    "extraction": "How features are found: the thesis’s way, or as members see them.",
    "weighting": "How a feature’s importance is measured.",
    "share_kept": "The share of the features to keep: 0 to 1.",
    "by_phrase": "Tell a feature’s uses apart by their opinion words.",
}
_FIELD_CLASSES: dict[type, type[forms.Field]] = {
    bool: forms.BooleanField,
    int: forms.IntegerField,
    float: forms.FloatField,
}


class ModelOptionsForm(forms.Form):
    """Has a field for each form option of `spec`. The config itself validates their ranges."""

    def __init__(self, data: QueryDict | None, spec: ModelSpec[Any], saved_options: str) -> None:
        super().__init__(data)
        self._default_config = spec.config
        saved_config = spec.with_options(saved_options).config
        for config_field in spec.config.get_form_fields():
            self.fields[config_field.name] = _build_form_field(config_field)
            self.initial[config_field.name] = getattr(saved_config, config_field.name)

    def format_options(self) -> str:
        """Return the values that differ from the defaults, in the syntax of `train --options`."""
        return " ".join(
            f"{name}={_format_value(value)}"
            for name, value in self.cleaned_data.items()
            if _format_value(value) != _format_value(getattr(self._default_config, name))
        )


def _build_form_field(config_field: ConfigField) -> forms.Field:
    help_text = _HELP_TEXTS.get(config_field.name, "")
    choices = [(choice, choice) for choice in config_field.choices]
    if config_field.is_tuple:
        return forms.MultipleChoiceField(
            choices=choices, widget=forms.CheckboxSelectMultiple, help_text=help_text
        )
    if choices:
        return forms.ChoiceField(choices=choices, help_text=help_text)
    value_type = config_field.value_type
    return _FIELD_CLASSES[value_type](required=value_type is not bool, help_text=help_text)


def _format_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(value) if isinstance(value, tuple | list) else str(value)
