"""The client's entry point: imports, tables, datasets, versions, runs and tokens."""

import os
import re
import uuid
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import quote

from windrow._http import Transport, path
from windrow._jobs import run_job
from windrow._write import write_table
from windrow.version import Version

if TYPE_CHECKING:
    from windrow.loader import Loader

Json = dict[str, Any]


class Client:
    """A connection to a Windrow server, by default the one at `WINDROW_URL`.

    Several URLs, in a list or separated by commas, name replicas of one installation. Reads are spread over them,
    and move to another when one fails. A failed read is retried for up to `retry_seconds`. Jobs show a progress bar
    in a terminal or a notebook; set `progress` to force it on or off. On the server's machine, frames are read
    straight from its cache, unless `shared_memory` is false.
    """

    def __init__(
        self,
        url: str | Sequence[str] | None = None,
        token: str | None = None,
        *,
        author: str | None = None,
        retry_seconds: float = 600,
        timeout: float = 300,
        progress: bool | None = None,
        shared_memory: bool = True,
    ) -> None:
        if url is None or url == "":
            url = os.environ.get("WINDROW_URL") or "http://localhost:8080"
        token = (token or os.environ.get("WINDROW_TOKEN", "")).strip()
        # The HTTP library would also refuse such a token, but its error message would include the token.
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("The token has a space or a character beyond ASCII in it. Copy it again.")
        author = author or os.environ.get("WINDROW_AUTHOR") or os.environ.get("USER") or os.environ.get("USERNAME")
        headers = {"Authorization": token and f"Bearer {token}", "Windrow-Author": author and quote(author)}
        given = {name: text for name, text in headers.items() if text}
        self.transport = Transport(url, given, retry_seconds, timeout, shared_memory)
        self.progress = progress

    def __repr__(self) -> str:
        return f"Client({self.transport.url!r})"

    def import_table(self, source: str | os.PathLike[str], table: str, **fields: Any) -> Json:
        """Imports a path on the server, or an `s3://` or `hf://` source, and returns `{table, snapshot, rows}`."""
        return run_job(self.transport, "/imports", {"source": _source(source), "table": table, **fields}, self.progress)

    def write_table(self, rows: Any, table: str, mode: str = "create") -> Json:
        """Writes an iterable of dicts, or a DataFrame, to a table. Either all rows are committed or none is.

        Memory use is bounded, and NumPy arrays keep their shapes. `mode` and the result are as in `import_table`.
        """
        return write_table(self.transport, rows, table, mode, self.progress)

    def preview_import(self, source: str | os.PathLike[str], **fields: Any) -> Json:
        """Returns the `format`, `columns`, first `rows` and `detected` options of a source, without importing it."""
        return dict(self.transport.read("POST", "/imports/preview", {"source": _source(source), **fields}).json())

    def store_tokenizer(self, source: str | os.PathLike[str]) -> str:
        """Stores a `tokenizer.json`, and returns the reference to use for it in a spec's `tokenize` field."""
        return str(self.transport.read("POST", "/tokenizers", {"source": _source(source)}).json()["reference"])

    def tables(self) -> list[Json]:
        return list(self.transport.items("/tables"))

    def table(self, name: str) -> Json:
        return dict(self.transport.get(path("tables", name)))

    def streams(self, table: str) -> Json:
        """The `recordings` and `topics` of a table that was imported from MCAP files or ROS bags."""
        return dict(self.transport.get(path("tables", table, "streams")))

    def lanes(self, table: str, recording: int) -> list[Json]:
        """For each topic of one recording, its `rate_hz`, its `span` and its `dropouts`."""
        return list(self.transport.get(path("tables", table, "streams", "recordings", recording))["lanes"])

    def suggest_alignment(self, table: str) -> Json:
        """Returns an `align` for a windows spec over this table of streams. It can be pinned as it is."""
        return dict(self.transport.get(path("tables", table, "streams", "suggestion"))["align"])

    def measure_latency(self, table: str, camera: Mapping[str, Any], signal: Mapping[str, Any]) -> Json:
        """Measures how much later a camera stamps a motion than a signal does. Both are sources, as in `align`.

        Returns `{latency_s, confidence, plot}`. With too little motion, `latency_s` is None.
        """
        body = {"camera": dict(camera), "signal": dict(signal)}
        return run_job(self.transport, path("tables", table, "streams", "latency"), body, self.progress)

    def table_history(self, name: str) -> list[Json]:
        """The table's snapshots, newest first. `made_by` tells which import made one, from what and by whom."""
        return list(self.transport.items(path("tables", name, "snapshots")))

    def restore_table(self, name: str, snapshot: int) -> Json:
        """Makes a new snapshot with the rows of an earlier one, and returns `{snapshot, rows}`. Nothing is copied."""
        return run_job(self.transport, path("tables", name, "restore"), {"snapshot": snapshot}, self.progress)

    def undo_import(self, name: str) -> Json:
        """Restores the rows from before the table's last import or restore. Fails if anything was written since."""
        history = self.transport.items(path("tables", name, "snapshots"))
        last = next((snapshot for snapshot in history if snapshot["made_by"]), None)
        if last is None or last["made_by"]["action"] == "create":
            raise ValueError(f"Table '{name}' has no earlier rows to go back to. To undo its only import, delete it.")
        body = {"snapshot": last["id"] - 1, "expected_latest": last["id"]}
        return run_job(self.transport, path("tables", name, "restore"), body, self.progress)

    def reclaim(self, name: str, keep_days: float = 7, dry_run: bool = False) -> int:
        """Expires the snapshots that were replaced over `keep_days` ago, and returns the bytes that this frees."""
        body = {"keep_days": keep_days, "dry_run": dry_run}
        return int(run_job(self.transport, path("tables", name, "reclaim"), body, self.progress)["bytes"])

    def delete_table(self, name: str) -> None:
        """Removes the table and its files. Fails while a dataset, a version or a job needs it."""
        self.transport.change("DELETE", path("tables", name))

    def create_dataset(self, name: str, kind: str, spec: Mapping[str, Any], description: str | None = None) -> Json:
        body = {"name": name, "kind": kind, "spec": dict(spec), "description": description}
        return dict(self.transport.create("/datasets", body))

    def datasets(self) -> list[Json]:
        return list(self.transport.items("/datasets"))

    def dataset(self, name: str) -> Json:
        return dict(self.transport.get(path("datasets", name)))

    def edit_dataset(self, name: str, /, **fields: Any) -> Json:
        """Replaces top-level fields of the spec; None removes one. Fails if someone else edits it at the same time."""
        current = self.transport.read("GET", path("datasets", name))
        spec = {field: value for field, value in {**current.json()["spec"], **fields}.items() if value is not None}
        headers = {"If-Match": current.headers["ETag"]}
        return dict(self.transport.change("PUT", path("datasets", name), {"spec": spec}, headers))

    def curate(self, name: str, **edits: Any) -> Json:
        """Adds `exclude`, `trim`, `skip` and `relabel` edits and `columns`, or removes some with `clear`.

        Existing edits are kept. The history names this client's `author`, such as the model that made the labels.
        """
        return dict(self.transport.create(path("datasets", name, "edits"), edits))

    def revisions(self, name: str) -> list[Json]:
        """Every saved definition, newest first."""
        return list(self.transport.items(path("datasets", name, "revisions")))

    def restore(self, name: str, revision: int) -> Json:
        return dict(self.transport.create(path("datasets", name, "revisions", revision, "restore"), None))

    def delete_dataset(self, name: str) -> None:
        self.transport.change("DELETE", path("datasets", name))

    def pin(self, name: str, message: str | None = None) -> Version:
        result = run_job(self.transport, path("datasets", name, "versions"), {"message": message}, self.progress)
        return self.version(result["version"])

    def version(self, reference: str) -> Version:
        """Opens a version by its id, or as `name@3` or `name@latest`. A bare `name` means the latest."""
        name, _, number = reference.partition("@")
        route = (
            path("versions", reference) if _is_id(reference) else path("datasets", name, "versions", number or "latest")
        )
        return Version(self, self.transport.get(route))

    def versions(self, dataset: str) -> list[Version]:
        """The dataset's versions, newest first."""
        return [Version(self, item) for item in self.transport.items(path("datasets", dataset, "versions"))]

    def runs(self, version: Version | None = None) -> list[Json]:
        return list(self.transport.items("/runs", version=None if version is None else version.id))

    def run(self, run_id: str) -> Json:
        return dict(self.transport.get(path("runs", run_id)))

    def checkpoints(self, run_id: str) -> list[Json]:
        """The run's checkpoints, starting with the one saved last."""
        return list(self.transport.items(path("runs", run_id, "checkpoints")))

    def delete_checkpoint(self, run_id: str, checkpoint_id: str) -> None:
        self.transport.change("DELETE", path("runs", run_id, "checkpoints", checkpoint_id))

    def bookmark(self, run_id: str, step: int, name: str | None = None) -> Json:
        """Marks a step for people to find again. Unlike a checkpoint, it does not change where the run resumes."""
        return dict(self.transport.create(path("runs", run_id, "bookmarks"), {"step": step, "name": name}))

    def bookmarks(self, run_id: str) -> list[Json]:
        return list(self.transport.items(path("runs", run_id, "bookmarks")))

    def delete_run(self, run_id: str) -> None:
        self.transport.change("DELETE", path("runs", run_id))

    def storage(self) -> list[Json]:
        """Lists each table that versions read, with the bytes that each version keeps from being deleted."""
        return list(self.transport.items("/storage"))

    def storage_totals(self) -> Json:
        """Returns the bytes of all `tables`, and of the `cache`, `database`, `uploads`, `exports` and `other` files."""
        return dict(self.transport.get("/storage/totals"))

    def clear_storage(self, part: Literal["cache", "uploads", "exports"]) -> None:
        self.transport.change("DELETE", path("storage", part))

    def create_token(self, name: str, role: str, expires_in_days: int | None = None) -> Json:
        """Returns `{token, secret}`. The secret cannot be read again."""
        body = {"name": name, "role": role, "expires_in_days": expires_in_days}
        return dict(self.transport.change("POST", "/tokens", body))

    def tokens(self) -> list[Json]:
        return list(self.transport.items("/tokens"))

    def revoke_token(self, token_id: str) -> None:
        self.transport.change("DELETE", path("tokens", token_id))

    def resume(self, run: str | Mapping[str, Any], batch_size: int | None = None, **options: Any) -> "Loader":
        """Returns a loader that continues a run. `run` is a run's id, or a `state_dict()` saved from a loader.

        An id continues from the run's latest checkpoint. A different `batch_size` starts a new run at the first
        unread sample. `options` are the keyword arguments of `Loader`.
        """
        from windrow.loader import resume

        return resume(self, run, batch_size, options)


def _source(source: str | os.PathLike[str]) -> str:
    return os.path.abspath(source) if os.path.exists(source) else os.fspath(source)


def _is_id(text: str) -> bool:
    try:
        return str(uuid.UUID(text)) == text.lower()
    except ValueError:
        return False
