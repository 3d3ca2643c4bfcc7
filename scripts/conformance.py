"""Runs pytest with zeroed allocations, which the conformance suite needs to make its HEVC clips.

x265 3.5 takes the timestamps of a clip of one or two frames from memory that it never set, and the muxer
refuses some of them. MALLOC_PERTURB_ would do the same, but would reach the server and hide such faults there.
"""

import ctypes
import platform
import sys

import pytest

_M_PERTURB = -6

if __name__ == "__main__":
    if platform.libc_ver()[0] == "glibc":
        # New memory is filled with the complement of this byte.
        ctypes.CDLL(None).mallopt(_M_PERTURB, 0xFF)
    sys.exit(pytest.main())
