"""What the lower modules need from `Client` and `Version`.

A `Client` makes versions, and a `Version` makes loaders and datasets, so imports run in that direction. Each object
also calls back into the one that made it. It does so through these protocols, which keeps imports free of cycles.
"""

from collections.abc import Callable, Iterable
from typing import Any, Literal, Protocol

from windrow._http import Reply, Transport

Frames = Literal["rgb", "jpeg"]
Transform = Callable[[Any], Any]


class ClientLike(Protocol):
    transport: Transport
    progress: bool | None

    def version(self, reference: str) -> "VersionLike": ...

    def run(self, run_id: str) -> dict[str, Any]: ...

    def checkpoints(self, run_id: str) -> list[dict[str, Any]]: ...


class VersionLike(Protocol):
    client: ClientLike
    id: str
    kind: str
    spec: dict[str, Any]
    fingerprint: str
    num_samples: int
    columns: list[dict[str, Any]]

    @property
    def reference(self) -> str: ...

    def read_batch(self, indices: Iterable[int], frames: Frames) -> Reply: ...
