"""Frames from the cache of a server on this machine. The response has only their places, and a lease on them.

The cache's files are in the kernel's page cache. They are read with `preadv`, which is one copy, as from a mapping. But
a mapping would kill the trainer if the server cut a file short, and could outlive the file that it was made of.
"""

import contextlib
import http.client
import os
import re
import struct
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from windrow._buffers import Bytes, read_into

HEADER = "Windrow-Shared-Memory"
_LEASES = "windrow-leases"
_KEY_LENGTH = 36
_RETRY_SECONDS = 10.0


class LeaseLostError(Exception):
    """The frames could not be read, or may have changed meanwhile. The request must be sent again."""


class SharedMemory:
    """What a client knows of one server's frame cache. Any thread may use it."""

    def __init__(self) -> None:
        self.access = ("", "ask")
        """The cache's folder, and the proof that this process can read it. One tuple, so that both change at once."""
        self._tried_at = -_RETRY_SECONDS

    def consider(self, response: http.client.HTTPResponse) -> None:
        """Takes up a server's offer of its folder. That fails on another machine, and for another user."""
        offered = response.headers["Windrow-Frame-Folder"]
        if offered is None or time.monotonic() < self._tried_at + _RETRY_SECONDS:
            return
        folder = unquote(offered)
        self._tried_at = time.monotonic()
        self.access = ("", "ask")
        with contextlib.suppress(OSError, ValueError), Path(folder, _LEASES).open("r+b") as leases:
            proof = leases.read(_KEY_LENGTH).decode() + Path("/proc/sys/kernel/random/boot_id").read_text().strip()
            if re.fullmatch(r"[0-9a-f-]+", proof):
                self.access, self._tried_at = (folder, proof), -_RETRY_SECONDS

    def give_up(self) -> None:
        self.access, self._tried_at = ("", "ask"), time.monotonic()


def assemble(response: http.client.HTTPResponse, folder: str, allocate: Callable[[int], Bytes]) -> Bytes:
    """Puts together the very bytes that the server would otherwise have sent."""
    body = allocate(int(response.headers["Windrow-Stream-Length"]))
    rest = body.data
    places: dict[int, list[tuple[int, memoryview]]] = {}
    while count := struct.unpack("<q", _read(response, 8))[0]:
        if count > 0:
            read_into(response, rest[:count])
            rest = rest[count:]
            continue
        for segment, offset, length in struct.iter_unpack("<qqq", _read(response, -24 * count)):
            places.setdefault(segment, []).append((offset, rest[:length]))
            rest = rest[length:]
    if response.read() or rest:
        raise http.client.IncompleteRead(b"", len(rest))
    position, token = map(int, response.headers["Windrow-Lease"].split())
    try:
        for segment, frames in places.items():
            _copy(f"{folder}/segment-{segment}", frames)
        _end_lease(f"{folder}/{_LEASES}", position, token)
    except OSError as failure:
        raise LeaseLostError from failure
    return body


def _copy(file: str, frames: list[tuple[int, memoryview]]) -> None:
    segment = os.open(file, os.O_RDONLY)
    try:
        for offset, pixels in frames:
            if os.preadv(segment, [pixels], offset) < len(pixels):
                raise LeaseLostError
    finally:
        os.close(segment)


def _end_lease(file: str, position: int, token: int) -> None:
    """The file is opened by its name after the copy, so the lease of a server that has since been replaced is gone."""
    leases = os.open(file, os.O_RDWR)
    try:
        if os.pread(leases, 8, position) != token.to_bytes(8, "big"):
            raise LeaseLostError
        os.pwrite(leases, bytes(8), position)
    finally:
        os.close(leases)


def _read(response: http.client.HTTPResponse, count: int) -> bytearray:
    data = bytearray(count)
    read_into(response, memoryview(data))
    return data
