"""HTTP with retries. It uses `http.client`, since the popular libraries copy a body before handing it over."""

import contextlib
import datetime
import http.client
import json
import logging
import os
import random
import threading
import time
import uuid
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import numpy as np
import pyarrow as pa

from windrow import _buffers
from windrow.errors import WindrowError

_log = logging.getLogger("windrow")
# A server that has never answered is more likely a wrong address than a restart.
_FIRST_CONTACT_SECONDS = 3.0
_LONGEST_PAUSE_SECONDS = 2.0


@dataclass(frozen=True)
class Reply:
    body: _buffers.Bytes
    headers: http.client.HTTPMessage

    def json(self) -> Any:
        return json.loads(self.body.tobytes()) if self.body.size else None

    def table(self) -> pa.Table:
        return pa.ipc.open_stream(pa.py_buffer(self.body)).read_all()


def path(*parts: object) -> str:
    """A route of which any part may be a user's text."""
    return "".join("/" + quote(str(part), safe="") for part in parts)


class Transport:
    """One server's API. Any thread may use it, and it survives pickling and forking."""

    def __init__(self, url: str, headers: Mapping[str, str], retry_seconds: float, timeout: float) -> None:
        self.url = url.rstrip("/")
        self._address = urlsplit(self.url)
        if self._address.scheme not in ("http", "https") or not self._address.hostname:
            raise ValueError(f"'{url}' is not a server's address. Give one such as http://localhost:8080.")
        self._headers = dict(headers)
        self._retry_seconds = retry_seconds
        self._timeout = timeout
        self._has_answered = False
        self._idle: dict[int, deque[http.client.HTTPConnection]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_idle": {}}

    def __del__(self) -> None:
        for connection in getattr(self, "_idle", {}).get(os.getpid(), ()):
            connection.close()

    def get(self, route: str, **query: object) -> Any:
        return self.read("GET", route, query=query).json()

    def items(self, route: str, **query: object) -> Iterator[dict[str, Any]]:
        page = self.get(route, **query)
        yield from page["items"]
        while page["next"]:
            page = self.get(route, **query, cursor=page["next"])
            yield from page["items"]

    def create(self, route: str, body: object, key: str | None = None) -> Any:
        """A POST that is safe to repeat, because all tries share one idempotency key."""
        return self.read("POST", route, body, headers={"Idempotency-Key": key or str(uuid.uuid4())}).json()

    def change(self, method: str, route: str, body: object = None, headers: Mapping[str, str] | None = None) -> Any:
        """A request that is sent once, on a connection that cannot have gone stale."""
        try:
            return self._exchange(self._connect(), method, route, body, headers or {}).json()
        except (OSError, http.client.HTTPException) as failure:
            raise self._unreachable(failure) from failure

    def read(
        self,
        method: str,
        route: str,
        body: object = None,
        *,
        query: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
        abandoned: threading.Event | None = None,
    ) -> Reply:
        """A request that is repeated while the server is busy, failing or away."""
        given = {name: value for name, value in (query or {}).items() if value is not None}
        target = f"{route}?{urlencode(given, doseq=True)}" if given else route
        failing_since = None
        pause = 0.02
        while True:
            try:
                return self._exchange(self._connection(), method, target, body, headers or {})
            except (OSError, http.client.HTTPException) as failure:
                error = self._unreachable(failure)
                # The other connections went the same way.
                self._idle.pop(os.getpid(), None)
            except WindrowError as refusal:
                if refusal.status is None or (refusal.status != 429 and refusal.status < 500):
                    raise
                error = refusal
            failing_since = failing_since or time.monotonic()
            patience = self._retry_seconds if self._has_answered else min(self._retry_seconds, _FIRST_CONTACT_SECONDS)
            unwanted = (abandoned is not None and abandoned.is_set()) or not threading.main_thread().is_alive()
            if unwanted or time.monotonic() - failing_since >= patience:
                raise error
            if pause < _LONGEST_PAUSE_SECONDS <= 2 * pause and self._has_answered:
                _log.warning("%s Trying again for up to %.0f seconds.", error.detail, patience)
            # SystemRandom leaves the trainer's random state alone.
            time.sleep(pause * random.SystemRandom().uniform(0.5, 1))
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _exchange(
        self, connection: http.client.HTTPConnection, method: str, target: str, body: object, headers: Mapping[str, str]
    ) -> Reply:
        sent = {**self._headers, **headers}
        if body is not None:
            sent["Content-Type"] = "application/json"
        content = None if body is None else json.dumps(body, default=_plain, allow_nan=False).encode()
        try:
            connection.request(method, f"{self._address.path}/api/v1{target}", content, sent)
            response = connection.getresponse()
            reply = Reply(_whole_body(response), response.headers)
        except BaseException:
            connection.close()
            raise
        self._has_answered = True
        self._idle.setdefault(os.getpid(), deque()).append(connection)
        if response.status >= 300:
            raise self._refusal(response, reply)
        return reply

    def _connection(self) -> http.client.HTTPConnection:
        with contextlib.suppress(KeyError, IndexError):
            return self._idle[os.getpid()].pop()
        return self._connect()

    def _connect(self) -> http.client.HTTPConnection:
        kind = http.client.HTTPSConnection if self._address.scheme == "https" else http.client.HTTPConnection
        return kind(self._address.hostname or "", self._address.port, timeout=self._timeout)

    def _refusal(self, response: http.client.HTTPResponse, reply: Reply) -> WindrowError:
        with contextlib.suppress(ValueError, KeyError, TypeError):
            return WindrowError.from_problem(reply.json())
        detail = f"{self.url} answered {response.status} {response.reason}, and not as Windrow does. Check the address."
        return WindrowError("HTTP_ERROR", detail, response.status)

    def _unreachable(self, failure: Exception) -> WindrowError:
        return WindrowError(
            "UNREACHABLE", f"No whole answer from {self.url}: {failure!r}. Check that Windrow runs there."
        )


def _whole_body(response: http.client.HTTPResponse) -> _buffers.Bytes:
    if not response.length:
        return np.frombuffer(bytearray(response.read()), np.uint8)
    body = _buffers.allocate(response.length)
    rest = body.data
    while rest:
        # A body that is cut short raises nothing; it only stops.
        received = response.readinto(rest)
        if not received:
            raise http.client.IncompleteRead(b"", len(rest))
        rest = rest[received:]
    return body


def _plain(value: object) -> object:
    """What people pass for lists and numbers: arrays, tensors, ranges, paths, dates."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, range):
        return list(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"{value!r} cannot be sent as JSON. Use numbers, text, lists and dicts.")
