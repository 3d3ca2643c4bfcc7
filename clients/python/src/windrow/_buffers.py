"""Memory for responses. Fresh pages cost more than the copy into them, so large blocks are used again."""

import weakref
from collections import deque

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

_SMALL = 1 << 20
_LARGEST_KEPT = 1 << 29
# No lock: finalizers run on any thread, and a fork could inherit one that is held.
_idle: deque[Bytes] = deque(maxlen=4)


def allocate(size: int) -> Bytes:
    """Writable bytes, whose memory is used again only when no array or tensor refers to them."""
    if not _SMALL <= size <= _LARGEST_KEPT:
        return np.empty(size, np.uint8)
    block = _idle_block(size)
    # NumPy makes views refer to the first array whose base is no array, which the memoryview makes this one.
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
