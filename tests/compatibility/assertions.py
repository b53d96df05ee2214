"""Comparisons with the files in `snapshots/` and with the data that a release recorded."""

import math
import os
import re
from itertools import zip_longest
from pathlib import Path

SNAPSHOT_DIRECTORY = Path(__file__).with_name("snapshots")
RELATIVE_TOLERANCE = 1e-4

_DECIMAL = re.compile(r"(-?\d+\.\d+(?:e[-+]?\d+)?)")


def load_snapshot(file_name, actual):
    """Return a snapshot's text. If UPDATE_SNAPSHOTS is set, first overwrite it with `actual`."""
    path = SNAPSHOT_DIRECTORY / file_name
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(actual, encoding="utf-8")
    return path.read_text(encoding="utf-8")


def assert_matches_snapshot(file_name, actual):
    """Compare line by line. Decimals may differ by rounding noise; all other text is exact."""
    line_pairs = zip_longest(load_snapshot(file_name, actual).splitlines(), actual.splitlines())
    for line_number, (expected_line, actual_line) in enumerate(line_pairs, 1):
        assert _are_lines_close(expected_line, actual_line), (
            f"{file_name}, line {line_number}:\nexpected {expected_line}\nactual   {actual_line}"
        )


def _are_lines_close(expected_line, actual_line):
    if expected_line is None or actual_line is None:
        return False
    expected_parts = _DECIMAL.split(expected_line)
    actual_parts = _DECIMAL.split(actual_line)
    return expected_parts[::2] == actual_parts[::2] and all(
        map(_are_decimals_close, expected_parts[1::2], actual_parts[1::2], strict=True)
    )


def _are_decimals_close(expected, actual):
    """Allow RELATIVE_TOLERANCE, or one unit in the last printed digit."""
    decimal_count = max(len(number.partition(".")[2]) for number in (expected, actual))
    last_digit_unit = 10 ** -max(decimal_count, 2)
    return math.isclose(
        float(expected), float(actual), rel_tol=RELATIVE_TOLERANCE, abs_tol=1.01 * last_digit_unit
    )


def list_differences(expected, actual, *, allow_new_keys=False, path=""):
    """Return a line for each difference between two JSON values, with its path."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        differences = [f"{path}/{key}: missing" for key in expected if key not in actual]
        if not allow_new_keys:
            differences += [f"{path}/{key}: unexpected" for key in actual if key not in expected]
        keys = [key for key in expected if key in actual]
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        differences = []
        keys = range(len(expected))
    else:
        return [] if expected == actual else [f"{path}: expected {expected!r}, got {actual!r}"]
    for key in keys:
        differences += list_differences(
            expected[key], actual[key], allow_new_keys=allow_new_keys, path=f"{path}/{key}"
        )
    return differences


def assert_contains_data(expected, actual):
    """Require all of `expected` in `actual`. A later release may add JSON keys and CSV columns."""
    differences = list_differences(expected, actual, allow_new_keys=True)
    assert not differences, "\n".join(differences)
