"""Makes an export on the server, and downloads its files."""

import contextlib
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from windrow._http import Transport, path
from windrow._jobs import await_job
from windrow._protocols import ClientLike
from windrow.errors import WindrowError

# Files are downloaded in ranges of this size, so a broken connection repeats only one range.
_RANGE_BYTES = 32 << 20


def export(client: ClientLike, route: str, request: Mapping[str, Any], folder: Path) -> list[Path]:
    transport = client.transport
    folder.mkdir(parents=True, exist_ok=True)
    job = transport.create(route, request)
    files = await_job(transport, job, client.progress)["files"]
    unfinished = Path(tempfile.mkdtemp(prefix=".windrow-", dir=folder))
    try:
        entries = sorted({Path(file["name"]).parts[0] for file in files})
        for entry in entries:
            if (folder / entry).exists():
                raise FileExistsError(f"{folder / entry} exists. Remove it, or give another folder or name.")
        for file in files:
            _download(transport, job["id"], file, unfinished)
        for entry in entries:
            (unfinished / entry).rename(folder / entry)
    finally:
        shutil.rmtree(unfinished)
        # If this fails, the server deletes its copy when the export expires.
        with contextlib.suppress(WindrowError):
            transport.change("DELETE", path("exports", job["id"]))
    return [folder / file["name"] for file in files]


def _download(transport: Transport, export: str, file: Mapping[str, Any], folder: Path) -> None:
    target = (folder / file["name"]).resolve()
    if not target.is_relative_to(folder.resolve()):
        raise WindrowError("HTTP_ERROR", f"The server lists '{file['name']}', outside the export. Check the address.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("xb") as out:
        for start in range(0, file["bytes"], _RANGE_BYTES):
            wanted = {"Range": f"bytes={start}-{start + _RANGE_BYTES - 1}"}
            reply = transport.read(
                "GET", path("exports", export, "files"), query={"path": file["name"]}, headers=wanted
            )
            out.write(reply.body.data)
        if out.tell() != file["bytes"]:
            raise WindrowError(
                "HTTP_ERROR",
                f"Got {out.tell()} bytes of '{file['name']}', which has {file['bytes']}. Let any proxy pass Range on.",
            )
