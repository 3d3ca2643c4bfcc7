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
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, urlencode

import numpy as np
import pyarrow as pa

from windrow import _buffers, _shared_memory
from windrow._replicas import Replica, Replicas
from windrow.errors import WindrowError

_log = logging.getLogger("windrow")
# A server that has never answered is more likely a wrong address than a restart.
_FIRST_CONTACT_SECONDS = 3.0
_LONGEST_PAUSE_SECONDS = 2.0

Allocate = Callable[[int], _buffers.Bytes]


@dataclass(frozen=True)
class Reply:
    body: _buffers.Bytes
    headers: http.client.HTTPMessage

    def json(self) -> Any:
        return json.loads(self.body.tobytes()) if self.body.size else None

    def table(self) -> pa.Table:
        return pa.ipc.open_stream(pa.py_buffer(self.body)).read_all()


def path(*parts: object) -> str:
    """Joins parts into a URL path. Each part is escaped, so it may be text from a user."""
    return "".join("/" + quote(str(part), safe="") for part in parts)


class Transport:
    """The API of one server, or of its replicas. Any thread may use it, and it survives pickling and forking."""

    def __init__(
        self,
        url: str | Sequence[str],
        headers: Mapping[str, str],
        retry_seconds: float,
        timeout: float,
        shared_memory: bool = False,
    ) -> None:
        self._replicas = Replicas(url, timeout)
        self.url = ",".join(replica.url for replica in self._replicas.all)
        self.has_one_server = len(self._replicas.all) == 1
        self._headers = dict(headers)
        self._retry_seconds = retry_seconds
        self._has_answered = False
        self._shares_memory = shared_memory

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
        """Sends a request that is not safe to repeat. It uses a new connection, since an idle one may have closed."""
        tried: list[Replica] = []
        while True:
            replica, _ = self._replicas.choose(None, tried)
            tried.append(replica)
            connection = None
            try:
                connection = replica.connect()
                return self._exchange(replica, connection, method, route, body, headers or {}).json()
            except (OSError, http.client.HTTPException) as failure:
                if connection is not None or len(tried) == len(self._replicas.all):
                    raise _unreachable(replica, failure) from failure

    def read(
        self,
        method: str,
        route: str,
        body: object = None,
        *,
        query: Mapping[str, object] | None = None,
        headers: Mapping[str, str] | None = None,
        abandoned: threading.Event | None = None,
        turn: int | None = None,
        allocate: Allocate = _buffers.allocate,
    ) -> Reply:
        """Sends a request that is safe to repeat, and retries on each replica while they are busy, failing or down.

        Requests with consecutive values of `turn` go to the replicas in rotation. The `Windrow-Stride` header tells
        each replica how many share the rotation, so that it reads ahead only the steps that it will be asked for.
        """
        given = {name: value for name, value in (query or {}).items() if value is not None}
        target = f"{route}?{urlencode(given, doseq=True)}" if given else route
        failing_since = None
        pause = 0.02
        tried: list[Replica] = []
        while True:
            replica, sharing = self._replicas.choose(turn, tried)
            stride = {} if turn is None else {"Windrow-Stride": str(sharing)}
            try:
                return self._exchange(
                    replica, replica.connection(), method, target, body, {**stride, **(headers or {})}, allocate
                )
            except _shared_memory.LeaseLostError:
                replica.shared_memory.give_up()
                continue
            except (OSError, http.client.HTTPException) as failure:
                error = _unreachable(replica, failure)
                # The idle connections to this replica are probably broken too.
                replica.drop_connections()
                if isinstance(failure, TimeoutError):
                    replica.shun()
            except WindrowError as refusal:
                if refusal.status is None or (refusal.status != 429 and refusal.status < 500):
                    raise
                if refusal.status != 429:
                    replica.shun()
                error = refusal
            failing_since = failing_since or time.monotonic()
            tried.append(replica)
            if len(tried) < len(self._replicas.all):
                continue
            tried.clear()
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
        self,
        replica: Replica,
        connection: http.client.HTTPConnection,
        method: str,
        target: str,
        body: object,
        headers: Mapping[str, str],
        allocate: Allocate = _buffers.allocate,
    ) -> Reply:
        sent = {**self._headers, **headers}
        folder, proof = replica.shared_memory.access
        if self._shares_memory:
            sent[_shared_memory.HEADER] = proof
        if body is not None:
            sent["Content-Type"] = "application/octet-stream" if isinstance(body, memoryview) else "application/json"
        try:
            content = body if body is None or isinstance(body, memoryview) else _as_json(body)
            connection.request(method, f"{replica.root}/api/v1{target}", content, sent)
            response = connection.getresponse()
            reply = Reply(_whole_body(response, folder, allocate), response.headers)
        except BaseException:
            connection.close()
            raise
        self._has_answered = True
        replica.keep(connection)
        if self._shares_memory:
            replica.shared_memory.consider(response)
        if response.status >= 300:
            raise _refusal(replica, response, reply)
        return reply


def _refusal(replica: Replica, response: http.client.HTTPResponse, reply: Reply) -> WindrowError:
    with contextlib.suppress(ValueError, KeyError, TypeError):
        return WindrowError.from_problem(reply.json())
    detail = f"{replica.url} answered {response.status} {response.reason}, and not as Windrow does. Check the address."
    return WindrowError("HTTP_ERROR", detail, response.status)


def _unreachable(replica: Replica, failure: Exception) -> WindrowError:
    return WindrowError(
        "UNREACHABLE", f"No whole answer from {replica.url}: {failure!r}. Check that Windrow runs there."
    )


def _whole_body(response: http.client.HTTPResponse, folder: str, allocate: Allocate) -> _buffers.Bytes:
    if "Windrow-Lease" in response.headers and response.status == 200:
        return _shared_memory.assemble(response, folder, allocate)
    if not response.length:
        return np.frombuffer(bytearray(response.read()), np.uint8)
    body = allocate(response.length)
    _buffers.read_into(response, body.data)
    return body


def _as_json(body: object) -> bytes:
    return json.dumps(body, default=_plain, allow_nan=False).encode()


def _plain(value: object) -> object:
    """Converts values that `json` cannot write: arrays, tensors, dates, ranges and paths."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, range):
        return list(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"{value!r} cannot be sent as JSON. Use numbers, text, lists and dicts.")
