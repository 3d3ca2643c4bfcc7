"""A run as a stream of whole batches."""

import contextlib
import functools
import time
import warnings
from collections import deque
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from windrow import _checkpoints
from windrow._callbacks import Callbacks, require_columns
from windrow._collate import pad
from windrow._frameworks import Framework, FrameworkName, Torch, framework_named
from windrow._pool import Pool
from windrow._prefetch import MOST_STEPS, Prefetcher
from windrow._protocols import ClientLike, Frames, Transform, VersionLike
from windrow._steps import Step, StepReader
from windrow.errors import StateMismatchError, WindrowError, WindrowWarning
from windrow.graphs import MERGED, links_of

if TYPE_CHECKING:
    from windrow._workers import Workers

_OWN_OPTIONS = (
    "column_transforms",
    "adapter",
    "pad_values",
    "rank",
    "world_size",
    "prefetch",
    "frames",
    "num_workers",
    "multiprocessing_context",
    "framework",
    "sharding",
    "pin_memory",
)


class Loader:
    """Iterates over this rank's share of each batch of a run, from `step` to the end of the run.

    Use it in place of a `DataLoader`. It fetches batches ahead on threads. Callbacks (`column_transforms` and
    `adapter`) run on the caller's thread, or ahead of time in `num_workers` processes. If you leave the loop and
    iterate again, the loader continues where it stopped.

    With `framework` set to `numpy` or `jax`, it needs no PyTorch, and pictures have their channels last. JAX's arrays
    are cut along the samples over all devices, or as `sharding` says.
    """

    def __init__(
        self,
        version: VersionLike,
        run: Mapping[str, Any],
        *,
        column_transforms: Mapping[str, Transform] | None = None,
        adapter: Transform | None = None,
        pad_values: Mapping[str, float] | None = None,
        rank: int | None = None,
        world_size: int | None = None,
        prefetch: int = 2,
        frames: Frames = "rgb",
        num_workers: int = 0,
        multiprocessing_context: str | None = None,
        framework: FrameworkName = "torch",
        sharding: Any = None,
        pin_memory: bool = False,
    ) -> None:
        if num_workers < 0:
            raise ValueError(f"num_workers is {num_workers}. Give the number of processes for callbacks, 0 or more.")
        if prefetch < 0:
            raise ValueError(f"prefetch is {prefetch}. Give the number of requests to keep ahead, 0 or more.")
        self.version: Any = version
        """The `Version` that the run reads."""
        self._framework = framework_named(framework, sharding, pin_memory)
        self.rank, self.world_size = _ranks(rank, world_size, self._framework)
        self._callbacks = Callbacks(version, column_transforms, adapter)
        if num_workers and self._callbacks.stateful:
            raise ValueError(
                f"num_workers is {num_workers}, but {self._callbacks.stateful[0]} has a state, which each worker would"
                " change on its own and no checkpoint would hold. Leave num_workers out."
            )
        # Threads fetch batches without copying them, so worker processes only help when there are callbacks to run.
        self._num_workers = num_workers if self._callbacks else 0
        self._context = multiprocessing_context
        self._pad_values = dict(pad_values or {})
        require_columns(version, "pad_values", self._pad_values)
        self._query = {"rank": self.rank, "world_size": self.world_size, "frames": frames}
        self._prefetch = prefetch
        # Callbacks take one sample at a time, and a batch merged into one graph cannot be split into samples.
        self._links = None if self._callbacks else links_of(version)
        self._open(run, 0)

    def _open(self, run: Mapping[str, Any], step: int) -> None:
        self.run = dict(run)
        self.run_id: str = run["id"]
        self.total_steps: int | None = run["total_steps"]
        self.step = step
        """The number of the next step that the loader will return."""
        self.epoch: int | None = None
        """The epoch of the last batch returned."""
        self._waits: deque[float] = deque()
        waited = functools.partial(_drain, self._waits)
        self._reader = reader = StepReader(
            self.version.client.transport, self.run, self._query, self._links, self._callbacks, self._framework
        )
        self._steps: Workers | Pool | Prefetcher[Step]
        if not self._num_workers:
            # Replicas share out single steps, and a JPEG response's size says little about its batch's.
            has_spans = reader.transport.has_one_server and self._query["frames"] == "rgb"
            self._steps = Prefetcher(
                lambda first, count, abandoned: reader.fetch_span(first, count, waited(), abandoned),
                self._prefetch,
                self.total_steps,
                MOST_STEPS if has_spans else 1,
            )
        elif self._framework.is_torch:
            from windrow import _workers

            self._steps = _workers.Workers(reader, waited, self._num_workers, self._prefetch, self._context)
        else:
            self._steps = Pool(reader, waited, self._num_workers, self._prefetch, self._context)

    def __len__(self) -> int:
        if self.total_steps is None:
            raise TypeError("The run has no total_steps: it never ends, or its steps were too many to count.")
        return self.total_steps

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> "Loader":
        return self

    def __next__(self) -> Any:
        if self.total_steps is not None and self.step >= self.total_steps:
            self.close()
            raise StopIteration
        asked = time.monotonic()
        try:
            fetched = self._steps.get(self.step)
        except WindrowError as error:
            if error.code == "END_OF_RUN":
                raise StopIteration from None
            raise
        self._waits.append(time.monotonic() - asked)
        batch = (fetched if self._num_workers else self._reader.transform(fetched)).batch
        for name, value in self._pad_values.items():
            batch[name], batch[f"{name}_mask"] = pad(name, batch[name], value, self._framework)
        if self._links is None:
            batch = self._framework.place(batch, "the batch")
        else:
            batch = {
                name: each if name in MERGED else self._framework.place(each, name) for name, each in batch.items()
            }
        self.step += 1
        self.epoch = fetched.epoch
        return batch

    def state_dict(self) -> dict[str, Any]:
        """The position after the last batch returned. Apart from callback states, it is the same on every rank."""
        return {**self._callbacks.state_dict(), "version": self.version.id, "run": self.run_id, "step": self.step}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Moves to a saved position. If the state is from another run, the loader switches to that run."""
        if "run" not in state:
            raise StateMismatchError("The state names no run. Give one that a loader's state_dict returned.")
        run = self.run if state["run"] == self.run_id else self.version.client.run(state["run"])
        self._callbacks.load_state_dict(state)
        self._steps.clear()
        self._open(run, state["step"])

    def save_checkpoint(self, name: str | None = None) -> dict[str, Any]:
        """Stores `state_dict()` on the server, durably. Call it on one rank."""
        return _checkpoints.save(self.version.client, self.state_dict(), self._framework, name)

    def close(self) -> None:
        """Discards the batches fetched ahead, and stops any worker processes."""
        self._steps.clear()

    def _restore(self, checkpoint: Mapping[str, Any] | None, step: int) -> None:
        """Moves to a step of this run, and loads callback states from a checkpoint, which may be another run's."""
        state = (
            None
            if checkpoint is None
            else _checkpoints.state_in(self.version.client, dict(checkpoint), self._framework)
        )
        if state is None and self._callbacks.stateful:
            _warn_of_lost_state(self, "its checkpoint was deleted, or was not saved by a loader")
        self.load_state_dict({**(state or self.state_dict()), "run": self.run_id, "step": step})


def _drain(waits: deque[float]) -> float:
    waited = 0.0
    with contextlib.suppress(IndexError):
        while True:
            waited += waits.popleft()
    return waited


def _warn_of_lost_state(loader: Loader, reason: str) -> None:
    warnings.warn(
        f"Run {loader.run_id} goes on without the state of {', '.join(loader._callbacks.stateful)}: {reason}."
        " Load that state yourself.",
        WindrowWarning,
        stacklevel=2,
    )


def start(version: VersionLike, options: Mapping[str, Any]) -> Loader:
    """Creates a run and returns its loader. Options that `Loader` does not take are sent as the run's fields."""
    own = {name: value for name, value in options.items() if name in _OWN_OPTIONS}
    fields = {name: value for name, value in options.items() if name not in own}
    # Check the options on a throwaway loader first, so that a mistake does not leave a run on the server.
    trial = Loader(version, {"id": "", "total_steps": 0}, **own)
    pieces = trial.world_size * trial._framework.shards
    if pieces > 1 and "from_checkpoint" not in fields:
        fields.setdefault("drop_last", True)
        if fields.get("max_tokens") is not None:
            fields.setdefault("batch_multiple", pieces)
    if own.get("framework") == "jax" and (fields.get("batch_size") or 0) % pieces:
        raise ValueError(
            f"batch_size is {fields['batch_size']}, and {pieces} devices share it. Use a multiple of that."
        )
    key = fields.pop("idempotency_key", None) or (trial._framework.shared_key() if own.get("rank") is None else None)
    run = version.client.transport.create("/runs", {"version": version.id, **fields}, key)
    loader = Loader(version, run, **own)
    try:
        _inherit_states(loader)
    except StateMismatchError:
        # A new run may use other callbacks than the run whose checkpoint it starts from.
        _warn_of_lost_state(loader, "its checkpoint was saved with other callbacks")
    return loader


def resume(
    client: ClientLike, saved: str | Mapping[str, Any], batch_size: int | None, options: Mapping[str, Any]
) -> Loader:
    run = client.run(saved if isinstance(saved, str) else saved["run"])
    loader = Loader(client.version(run["version"]), run, **options)
    checkpoint = None
    if not isinstance(saved, str):
        loader.load_state_dict(saved)
    elif checkpoint := _checkpoints.find(client, loader.run_id, "latest"):
        loader._restore(checkpoint, checkpoint["step"])
    else:
        _inherit_states(loader)
    if batch_size is None or batch_size == run["batch_size"]:
        return loader
    checkpoint = checkpoint or _checkpoints.save_for_fork(client, loader.state_dict(), loader._framework)
    fields = {"version": run["version"], "from_checkpoint": checkpoint["id"], "batch_size": batch_size}
    # With this idempotency key, all ranks get the same new run, and so does a retry after a crash.
    loader._open(client.transport.create("/runs", fields, f"fork-{checkpoint['id']}-{batch_size}"), 0)
    return loader


def _inherit_states(loader: Loader) -> None:
    """If the run started from another run's checkpoint, loads the callback states saved in that checkpoint."""
    origin = loader.run["from_checkpoint"]
    if origin is not None and loader._callbacks.stateful:
        loader._restore(_checkpoints.find(loader.version.client, loader.run_id, origin), 0)


def _ranks(rank: int | None, world_size: int | None, framework: Framework) -> tuple[int, int]:
    if rank is None and world_size is None:
        return framework.ranks()
    if rank is None or world_size is None or not 0 <= rank < world_size:
        raise ValueError(f"rank is {rank} and world_size is {world_size}. Give both, with 0 <= rank < world_size.")
    return rank, world_size


def shared_key() -> str:
    """Returns the same idempotency key on all ranks of `torch.distributed`."""
    return Torch().shared_key()
