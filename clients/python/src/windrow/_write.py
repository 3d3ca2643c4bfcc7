"""Writes rows from this process to a table, by uploading them as Arrow files and importing those in one commit."""

import contextlib
from typing import Any

import pyarrow as pa

from windrow._http import Transport, path
from windrow._jobs import run_job
from windrow._parts import parts_of
from windrow.errors import WindrowError

_MODES = ("create", "append", "overwrite")


def write_table(transport: Transport, rows: Any, table: str, mode: str, progress: bool | None) -> dict[str, Any]:
    if mode not in _MODES:
        raise ValueError(f"mode is {mode!r}. Use one of {', '.join(_MODES)}.")
    _check_target(transport, table, mode)
    parts = parts_of(rows)
    upload = transport.create("/uploads", None)
    try:
        for number, part in enumerate(parts):
            query = {"path": f"part-{number}.arrow"}
            transport.read("PUT", path("uploads", upload["id"], "files"), _encoded(part), query=query)
        body = {"source": upload["source"], "table": table, "format": "arrow", "mode": mode}
        return run_job(transport, "/imports", body, progress)
    finally:
        # If this fails, the server deletes the upload when it expires.
        with contextlib.suppress(WindrowError):
            transport.change("DELETE", path("uploads", upload["id"]))


def _check_target(transport: Transport, table: str, mode: str) -> None:
    """Fails early. The import makes the same check, but only after consuming rows that may take hours to produce."""
    try:
        transport.get(path("tables", table))
    except WindrowError as refusal:
        if refusal.code != "NOT_FOUND":
            raise
    else:
        if mode == "create":
            detail = f"Table '{table}' already exists. Choose another name, or set mode to append or overwrite."
            raise WindrowError("ALREADY_EXISTS", detail, 409)


def _encoded(part: pa.Table) -> memoryview:
    sink = pa.BufferOutputStream()
    options = pa.ipc.IpcWriteOptions(compression="zstd" if pa.Codec.is_available("zstd") else None)
    with pa.ipc.new_stream(sink, part.schema, options=options) as writer:
        writer.write_table(part)
    return memoryview(sink.getvalue())
