"""A pinned set of samples, and the ways to read it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import pyarrow as pa

from windrow._exports import export
from windrow._http import Reply, Transport, path
from windrow._jobs import await_job, run_job
from windrow._protocols import ClientLike, Frames, Transform
from windrow.transforms import Transforms

if TYPE_CHECKING:
    from windrow.dataset import Dataset
    from windrow.loader import Loader

__all__ = ["Frames", "Transform", "Version"]


class Version:
    """An immutable set of samples, pinned from a dataset.

    `columns` describes the columns of a batch, and `json` is the server's full description of the version.
    """

    def __init__(self, client: ClientLike, json: dict[str, Any]) -> None:
        self.client: Any = client
        """The `Client` that opened this version."""
        self.json = json
        self.id: str = json["id"]
        self.dataset: str | None = json["dataset"]
        self.number: int | None = json["number"]
        self.kind: str = json["kind"]
        self.spec: dict[str, Any] = json["spec"]
        self.fingerprint: str = json["fingerprint"]
        self.num_samples: int = json["num_samples"]
        self.splits: dict[str, int] | None = json.get("splits")
        self.dropped: list[int] | None = json.get("dropped")
        self.lengths: dict[str, Any] | None = json.get("lengths")
        self.alignment: dict[str, dict[str, Any]] | None = json.get("alignment")
        """For each aligned column, the `age_s` of its messages and the number of `stale` rows."""
        self.columns: list[dict[str, Any]] = json["columns"]

    @property
    def reference(self) -> str:
        """The text to pass to `Client.version` to open this version again."""
        return self.id if self.number is None else f"{self.dataset}@{self.number}"

    def __repr__(self) -> str:
        return f"Version({self.reference!r}, {self.num_samples:,} samples)"

    def __len__(self) -> int:
        return self.num_samples

    def torch(
        self,
        column_transforms: Mapping[str, Transform] | None = None,
        adapter: Transform | None = None,
        *,
        frames: Frames = "rgb",
    ) -> "Dataset":
        """A map-style PyTorch dataset."""
        from windrow.dataset import Dataset

        return Dataset(self, column_transforms, adapter, frames)

    def loader(self, batch_size: int | None = None, **options: Any) -> "Loader":
        """Starts a run, and returns a loader for this rank's share of each batch. `batch_size` counts all ranks.

        `options` are the run's other fields (`max_tokens` in place of `batch_size`, `seed`, `epochs`, ...) and the
        keyword arguments of `Loader`. With several ranks, every rank must make this call.
        """
        from windrow.loader import start

        return start(self, {"batch_size": batch_size, **options})

    def batch(self, indices: Iterable[int], frames: Frames = "rgb") -> pa.Table:
        return self.read_batch(indices, frames).table()

    def read_batch(self, indices: Iterable[int], frames: Frames) -> Reply:
        """Like `batch`, but returns the raw response, so that tensors can be made as views of its buffer."""
        body = {"indices": list(indices)}
        return self._transport.read("POST", self._route("batch"), body, query={"frames": frames})

    def lookup(self, keys: Sequence[Mapping[str, Any]], columns: Sequence[str] | None = None) -> pa.Table:
        """Source rows by key, such as `[{"index": 5}]`."""
        return self._transport.read("POST", self._route("lookup"), {"keys": keys, "columns": columns}).table()

    def rows(self, columns: Sequence[str] | None = None) -> pa.Table:
        """All source rows that the samples are made from, each listed once."""
        return self._transport.read("GET", self._route("rows"), query={"columns": columns}).table()

    def groups(self) -> pa.Table:
        """One row per group, with its key, `_rows`, `_first_sample`, `_samples`, and `_split` if there are splits.

        `_first` is the value of the order column in the group's first row.
        """
        return self._transport.read("GET", self._route("groups")).table()

    def query(self, anchors: Sequence[Mapping[str, Any]], labels: bool = False) -> pa.Table:
        """Temporal samples for any entities and times, such as `[{"entity": 7, "time": "2024-05-31"}]`."""
        return self._transport.read("POST", self._route("query"), {"anchors": anchors, "labels": labels}).table()

    def sizes(self, indices: Iterable[int]) -> list[dict[str, Any]]:
        """For each of these temporal samples, the lengths of its `events`, `timeline`, `tokens` and `features`."""
        return list(self._transport.read("POST", self._route("lengths"), {"indices": list(indices)}).json()["samples"])

    def fit(self) -> dict[str, Any]:
        """What a temporal version fitted when it was pinned: `statistics`, `tokenizer` and `token_lengths`."""
        return dict(self._transport.get(self._route("fit")))

    def robot(self) -> dict[str, Any]:
        """The table's `fps`, `robot_type` and `features`, each None if the table does not record it."""
        return dict(self._transport.get(self._route("robot")))

    def stats(self, of: Literal["rows", "samples"] = "rows") -> dict[str, dict[str, Any]]:
        """Maps each column to its `count`, and its `min`, `max`, `mean`, `std` and `q01` to `q99` per dimension.

        They describe the stored `rows`, or the `samples` as they are served, after the transforms.
        """
        body = {} if of == "rows" else {"of": of}
        return dict(run_job(self._transport, self._route("stats"), body, self.client.progress)["columns"])

    def transforms(self) -> Transforms:
        """The steps and their fitted statistics, as an object that applies and inverts them with no server."""
        return Transforms(self._transport.get(self._route("transforms")))

    def check(self, **thresholds: float) -> list[dict[str, Any]]:
        """Runs the quality checks, and returns their findings."""
        body = {"thresholds": thresholds}
        return list(run_job(self._transport, self._route("quality"), body, self.client.progress)["findings"])

    def quality_report(self) -> dict[str, Any]:
        """The last check's `findings`, and the `measures` of each of its `groups`."""
        return dict(self._transport.get(self._route("quality")))

    def diff(self, earlier: "Version") -> dict[str, Any]:
        """What changed since another version: `spec`, `samples`, `rows`, `groups`, `statistics` and `transforms`."""
        return dict(run_job(self._transport, self._route("diff"), {"from": earlier.id}, self.client.progress)["diff"])

    def search(self, column: str, vectors: Any = None, **fields: Any) -> list[list[dict[str, Any]]]:
        """For each of `vectors`, or of `like_samples`, the `k` nearest rows that match `where`."""
        body = {"column": column, "vectors": vectors, **fields}
        return [each["hits"] for each in self._transport.read("POST", self._route("search"), body).json()["results"]]

    def derive_from_search(self, column: str, vectors: Any = None, **fields: Any) -> list["Version"]:
        """Searches as `search` does, and returns one version per query, holding the windows around its hits."""
        body = {"column": column, "vectors": vectors, **fields}
        jobs = self._transport.create(self._route("search", "versions"), body)["jobs"]
        return [self.client.version(await_job(self._transport, job, self.client.progress)["version"]) for job in jobs]

    def build_search_index(self, column: str) -> None:
        run_job(self._transport, self._route("search", "index"), {"column": column}, self.client.progress)

    def derive(self, /, **fields: Any) -> "Version":
        """Pins a new version of the same snapshots, with top-level fields of the spec replaced. None removes one."""
        result = run_job(self._transport, self._route("derive"), {"spec": fields}, self.client.progress)
        derived: Version = self.client.version(result["version"])
        return derived

    def export(self, folder: str | os.PathLike[str], format: str = "parquet", **fields: Any) -> list[Path]:
        """Writes the version to a folder on this machine, as `parquet`, `arrow`, `arrow_stream` or `lerobot`.

        `fields` are further export options, such as `name`, `columns` or `series`. No file is overwritten.
        """
        return export(self.client, self._route("exports"), {"format": format, **fields}, Path(folder))

    def save_manifest(self, file: str | os.PathLike[str]) -> None:
        """Writes the version's manifest to a file, which the Spark job takes as its input."""
        Path(file).write_bytes(self._transport.read("GET", self._route("manifest")).body.tobytes())

    def delete(self) -> None:
        self._transport.change("DELETE", path("versions", self.id))

    @property
    def _transport(self) -> Transport:
        client: ClientLike = self.client
        return client.transport

    def _route(self, *parts: str) -> str:
        return path("versions", self.id, *parts)
