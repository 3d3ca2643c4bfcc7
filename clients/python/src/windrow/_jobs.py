"""Waiting for the server's jobs."""

import contextlib
import shutil
import sys
import warnings
from typing import Any

from windrow._http import Transport, path
from windrow.errors import WindrowError, WindrowWarning

_BAR_WIDTH = 24


def run_job(transport: Transport, route: str, body: object, progress: bool | None) -> dict[str, Any]:
    return await_job(transport, transport.create(route, body), progress)


def await_job(transport: Transport, job: dict[str, Any], progress: bool | None) -> dict[str, Any]:
    """Waits for a job and returns its result. Interrupting the wait cancels the job."""
    shown = sys.stderr.isatty() or "ipykernel" in sys.modules if progress is None else progress
    try:
        while job["state"] in ("queued", "running"):
            if shown:
                _draw(job)
            job = transport.get(path("jobs", job["id"]), wait=1 if shown else 30)
    except KeyboardInterrupt:
        with contextlib.suppress(WindrowError):
            transport.change("POST", path("jobs", job["id"], "cancel"))
        raise
    finally:
        if shown:
            _draw(job)
            print(file=sys.stderr)
    for warning in job["warnings"]:
        warnings.warn(f"{warning['code']}: {warning['detail']}", WindrowWarning, stacklevel=4)
    if job["state"] == "succeeded":
        return dict(job["result"])
    raise WindrowError.from_problem(job["error"] or {"code": "CANCELLED", "detail": f"'{job['title']}' was cancelled."})


def _draw(job: dict[str, Any]) -> None:
    done, total, unit = (job["progress"][name] for name in ("done", "total", "unit"))
    share = 1.0 if job["state"] == "succeeded" else done / total if total else 0.0
    bar = ("#" * round(share * _BAR_WIDTH)).ljust(_BAR_WIDTH, "-")
    counts = f"{done:,}/{total:,} {unit}" if total else job["state"]
    width = shutil.get_terminal_size().columns - 1
    line = f"[{bar}] {share:4.0%} {counts}  {job['title']}"
    print("\r" + line[:width].ljust(width), end="", file=sys.stderr, flush=True)
