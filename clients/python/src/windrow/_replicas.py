"""The servers behind one client, and the connections to them."""

import contextlib
import http.client
import os
import random
import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import Any
from urllib.parse import urlsplit

from windrow._shared_memory import SharedMemory

_CONNECT_SECONDS = 5.0
_SHUNNED_SECONDS = 15.0


class Replica:
    """One server. Any thread may use it, and it survives pickling and forking."""

    def __init__(self, url: str, timeout: float) -> None:
        self.url = url.strip().rstrip("/")
        self._address = urlsplit(self.url)
        if self._address.password is not None:
            raise ValueError("A server's address has a password in it. Leave it out, and give a token instead.")
        if self._address.scheme not in ("http", "https") or not self._address.hostname:
            raise ValueError(f"'{url}' is not a server's address. Give one such as http://localhost:8080.")
        self.root = self._address.path
        self._timeout = timeout
        self.shared_memory = SharedMemory()
        self._shunned_until = 0.0
        self._idle: dict[int, deque[http.client.HTTPConnection]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_idle": {}, "_shunned_until": 0.0}

    # At the program's exit, this module's names may be gone before the object is.
    def __del__(self, process: Callable[[], int] = os.getpid) -> None:
        for connection in getattr(self, "_idle", {}).get(process(), ()):
            connection.close()

    @property
    def is_shunned(self) -> bool:
        return time.monotonic() < self._shunned_until

    def shun(self) -> None:
        self._shunned_until = time.monotonic() + _SHUNNED_SECONDS

    def connection(self) -> http.client.HTTPConnection:
        with contextlib.suppress(KeyError, IndexError):
            return self._idle[os.getpid()].pop()
        return self.connect()

    def connect(self) -> http.client.HTTPConnection:
        """Opens a new connection. The timeout to connect is short, so a dead host is noticed quickly."""
        kind = http.client.HTTPSConnection if self._address.scheme == "https" else http.client.HTTPConnection
        connection = kind(
            self._address.hostname or "", self._address.port, timeout=min(self._timeout, _CONNECT_SECONDS)
        )
        try:
            connection.connect()
        except OSError:
            self.shun()
            raise
        connection.timeout = self._timeout
        connection.sock.settimeout(self._timeout)
        return connection

    def keep(self, connection: http.client.HTTPConnection) -> None:
        self._idle.setdefault(os.getpid(), deque()).append(connection)

    def drop_connections(self) -> None:
        self._idle.pop(os.getpid(), None)


class Replicas:
    """Chooses servers round-robin, and skips those that failed recently."""

    def __init__(self, urls: str | Sequence[str], timeout: float) -> None:
        self.all = [Replica(url, timeout) for url in (urls.split(",") if isinstance(urls, str) else urls)]
        if not self.all:
            raise ValueError("The list of servers is empty. Give an address such as http://localhost:8080.")
        # SystemRandom leaves the trainer's random state alone.
        self._turn = random.SystemRandom().randrange(1 << 20)

    def choose(self, turn: int | None, tried: Collection[Replica]) -> tuple[Replica, int]:
        """Returns the server to use for this turn, and the number of servers that currently share the turns."""
        if turn is None:
            turn = self._turn = self._turn + 1
        untried = [replica for replica in self.all if replica not in tried]
        healthy = [replica for replica in untried if not replica.is_shunned] or untried
        return healthy[turn % len(healthy)], len(healthy)
