from tempfile import TemporaryFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as numpy_st

from reviewsite.snapshots import file_format
from reviewsite.snapshots.file_format import FORMAT_VERSION, map_arrays, write_arrays

dtypes = st.sampled_from(["f4", "f8", "i8", "?", "U3"])
c_arrays = numpy_st.arrays(dtypes, numpy_st.array_shapes(min_dims=0, min_side=0, max_side=4))
fortran_arrays = c_arrays.map(np.transpose)
named_arrays = st.dictionaries(st.text(max_size=5), c_arrays | fortran_arrays, max_size=4)


@given(named_arrays)
def test_arrays_round_trip_and_are_read_only(arrays):
    with TemporaryFile() as file:
        write_arrays(arrays, file)
        mapped_arrays = map_arrays(file)
    assert list(mapped_arrays) == list(arrays)
    for key, array in arrays.items():
        np.testing.assert_array_equal(mapped_arrays[key], array, strict=True)
        assert not mapped_arrays[key].flags.writeable


@given(named_arrays, st.integers(0, 10**6), st.booleans())
def test_bit_flip_or_truncation_is_detected(arrays, offset, should_truncate):
    with TemporaryFile() as file:
        write_arrays(arrays, file)
        offset %= file.tell()
        file.seek(offset)
        [byte] = file.read(1)
        file.seek(offset)
        if should_truncate:
            file.truncate()
        else:
            file.write(bytes([byte ^ 1]))
        file.flush()
        with pytest.raises(ValueError, match=r"CRC-32 mismatch|empty|bounds|Expecting"):
            map_arrays(file)


def test_object_arrays_are_rejected():
    with TemporaryFile() as file:
        write_arrays({"objects": np.array([print], object)}, file)
        with pytest.raises(ValueError, match="OBJECT"):
            map_arrays(file)


def test_other_format_version_is_rejected(monkeypatch):
    with TemporaryFile() as file:
        with monkeypatch.context() as patch:
            patch.setattr(file_format, "FORMAT_VERSION", 1)
            write_arrays({"weights": np.ones(3)}, file)
        with pytest.raises(ValueError, match=f"format version 1; expected {FORMAT_VERSION}"):
            map_arrays(file)
