"""Typed access to environment variables, for `settings.py`.

An invalid value exits the process with a one-line error that names the variable. A URL can contain
a password, so errors never include the value of one.
"""

import os
from typing import Any, NoReturn
from urllib.parse import SplitResult, urlsplit

from environ import Env

_TRUE_VALUES = ("1", "true", "yes", "on")
_FALSE_VALUES = ("0", "false", "no", "off")
_MAX_INTEGER_DIGITS = 9
_DEFAULT_PORT_SUFFIXES = {"http": ":80", "https": ":443"}
_SMTP_TIMEOUT_SECONDS = 10


def get_str(name: str, default: str = "") -> str:
    """Return the stripped value of `name`, or `default` if it is unset or blank."""
    return os.environ.get(name, "").strip() or default


def get_choice(name: str, default: str, *other_choices: str) -> str:
    """Return the lower-cased value of `name`, which must be `default` or in `other_choices`."""
    choices = (default, *other_choices)
    value = get_str(name, default).lower()
    if value not in choices:
        exit_with_config_error(name, f"is {value!r}; expected one of {', '.join(choices)}")
    return value


def get_bool(name: str, default: bool = False) -> bool:
    if not (value := get_str(name).lower()):
        return default
    if value not in _TRUE_VALUES + _FALSE_VALUES:
        exit_with_config_error(name, f"is {value!r}; expected on or off")
    return value in _TRUE_VALUES


def get_int(name: str, default: int, minimum: int = 0) -> int:
    value = get_str(name, str(default))
    if not value.isdecimal() or len(value) > _MAX_INTEGER_DIGITS or int(value) < minimum:
        exit_with_config_error(name, f"is {value!r}; expected an integer of at least {minimum}")
    return int(value)


def get_url(name: str, example: str, *schemes: str) -> SplitResult:
    """Return the parsed value of `name`, which must use one of `schemes`.

    Every component is empty if the variable is unset. `example` appears in the error message.
    """
    value = get_str(name)
    try:
        url = urlsplit(value)
        # Reading `port` raises ValueError unless it is an integer in range.
        is_valid = not value or (url.scheme in schemes and url.port != 0)
    except ValueError:
        is_valid = False
    if not is_valid:
        exit_with_config_error(
            name, f"must be a URL such as {example}, with / ? and # in a password percent-encoded"
        )
    return url


def parse_origin(name: str, value: str) -> SplitResult:
    """Parse `value`, from the variable `name`, as a scheme, a host and an optional port.

    The result is normalised as in a browser's Origin header: lower case, with no default port.
    Every component is empty if `value` is.
    """
    try:
        url = urlsplit(value.lower().rstrip("/"))
        has_origin = url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0
        has_other_components = any((url.username, url.path, url.query, url.fragment))
        is_valid = not value or (has_origin and not has_other_components)
    except ValueError:
        is_valid = False
    if not is_valid:
        exit_with_config_error(
            name, "must be an origin such as https://reviews.example.org, with no path or query"
        )
    return url._replace(netloc=url.netloc.removesuffix(_DEFAULT_PORT_SUFFIXES.get(url.scheme, "")))


def exit_with_config_error(name: str, problem: str) -> NoReturn:
    """Exit with the message "<name> <problem>." and no traceback."""
    raise SystemExit(f"{name} {problem}.")


def build_mailer_config(url: str) -> dict[str, Any]:
    """Return the `MAILERS` entry for `url`. Each backend accepts only its own options."""
    config = Env.email_url_config(url)
    backend = config["EMAIL_BACKEND"]
    options = {}
    if ".smtp." in backend:
        options = {
            "host": config["EMAIL_HOST"] or "localhost",
            "port": config["EMAIL_PORT"],
            "username": config["EMAIL_HOST_USER"],
            "password": config["EMAIL_HOST_PASSWORD"],
            "use_tls": config.get("EMAIL_USE_TLS"),
            "use_ssl": config.get("EMAIL_USE_SSL"),
            "timeout": _SMTP_TIMEOUT_SECONDS,
        }
    elif ".filebased." in backend:
        options = {"file_path": config["EMAIL_FILE_PATH"]}
    return {"BACKEND": backend, "OPTIONS": options}
