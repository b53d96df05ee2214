"""The model file format: named arrays in one checksummed file that can be memory-mapped.

The header is one line of JSON, `[version, [[key, dtype, shape, order], ...]]`. The arrays follow
in the header's order, each starting at a multiple of 64 bytes. The last four bytes are the
big-endian CRC-32 of everything before them.
"""

import json
import math
from collections.abc import Iterator, Mapping
from mmap import ACCESS_READ, mmap
from typing import IO, Any, Literal
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

type NamedArrays = Mapping[str, NDArray[Any]]

FORMAT_VERSION = 2
"""Increment it when the keys of a model or the meaning of an array change.

Files of any other version are not served, and every catalogue is retrained.
"""
_ALIGNMENT_BYTES = 64
_CHECKSUM_BYTES = 4


def write_arrays(arrays: NamedArrays, file: IO[bytes]) -> None:
    checksum = 0
    for section in _encode_sections(arrays):
        padding = bytes(-len(section) % _ALIGNMENT_BYTES)
        for chunk in (section, padding):
            file.write(chunk)
            checksum = crc32(chunk, checksum)
    file.write(checksum.to_bytes(_CHECKSUM_BYTES))
    file.flush()


def map_arrays(file: IO[bytes]) -> NamedArrays:
    """Return read-only, memory-mapped arrays that stay valid after `file` is closed.

    Raise `ValueError` if `file` is corrupt or has another format version.
    """
    buffer = mmap(file.fileno(), 0, access=ACCESS_READ)
    expected_crc = int.from_bytes(buffer[-_CHECKSUM_BYTES:])
    actual_crc = crc32(memoryview(buffer)[:-_CHECKSUM_BYTES])
    if actual_crc != expected_crc:
        raise ValueError(
            f"CRC-32 mismatch: expected {expected_crc:#010x}, computed {actual_crc:#010x}"
        )
    header = buffer.readline()
    version, descriptors = json.loads(header)
    if version != FORMAT_VERSION:
        raise ValueError(f"unsupported model format version {version}; expected {FORMAT_VERSION}")
    arrays = {}
    offset = len(header)
    for key, dtype, shape, order in descriptors:
        offset += -offset % _ALIGNMENT_BYTES
        # `frombuffer` rejects object dtypes, so a file cannot hold Python objects.
        flat_array = np.frombuffer(buffer, dtype, math.prod(shape), offset)
        arrays[key] = flat_array.reshape(shape, order=order)
        offset += flat_array.nbytes
    return arrays


def _encode_sections(arrays: NamedArrays) -> Iterator[bytes]:
    """Yield the header and then each array, unpadded."""
    descriptors = [
        (key, array.dtype.str, array.shape, _get_memory_order(array))
        for key, array in arrays.items()
    ]
    yield f"{json.dumps([FORMAT_VERSION, descriptors])}\n".encode()
    for array in arrays.values():
        yield array.tobytes(_get_memory_order(array))


def _get_memory_order(array: NDArray[Any]) -> Literal["C", "F"]:
    return "F" if array.flags.fnc else "C"
