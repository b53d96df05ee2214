import numpy as np
import pytest

from sentiment.engine.dictionary import stars_to_level, stars_to_levels


@pytest.mark.parametrize(
    ("stars", "expected_level"), [(0, 1), (0.5, 1), (2.24, 4), (2.25, 5), (5, 10), (5.5, 10)]
)
def test_stars_are_rounded_half_up_and_clipped_to_a_level(stars, expected_level):
    assert stars_to_level(stars) == expected_level
    assert stars_to_levels(np.array([stars], np.float32)).tolist() == [expected_level]
