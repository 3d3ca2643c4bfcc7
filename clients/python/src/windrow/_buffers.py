"""Buffers for response bodies. Large ones are reused, because faulting in new pages costs more than filling them."""

import http.client
import weakref
from collections import deque

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

_SMALL = 1 << 20
_LARGEST_KEPT = 1 << 29
# There is no lock, because finalizers run on any thread, and a forked process could inherit the lock while held.
_idle: deque[Bytes] = deque(maxlen=4)


def allocate(size: int) -> Bytes:
    """Returns writable bytes. Their memory is reused only after no array or tensor refers to it any more."""
    if not _SMALL <= size <= _LARGEST_KEPT:
        return np.empty(size, np.uint8)
    block = _idle_block(size)
    # A NumPy view keeps alive the first array whose base is not an array. Going through the memoryview `block.data`
    # makes `owner` that array, so its finalizer runs only after the last view is gone.
    owner = np.frombuffer(block.data, np.uint8, size)
    weakref.finalize(owner, _idle.append, block)
    return owner


def _idle_block(size: int) -> Bytes:
    try:
        while True:
            block = _idle.pop()
            if size <= block.size <= 2 * size:
                return block
    except IndexError:
        return np.empty(size + size // 16, np.uint8)


def read_into(response: http.client.HTTPResponse, rest: memoryview) -> None:
    while rest:
        # `readinto` does not raise when the body is cut short. It returns 0.
        received = response.readinto(rest)
        if not received:
            raise http.client.IncompleteRead(b"", len(rest))
        rest = rest[received:]
