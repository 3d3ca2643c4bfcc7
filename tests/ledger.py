"""Sends operations to a server as a retrying client would, and records what the server must hold afterwards."""

import base64
import io
import itertools
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import requests
from made import digest, recording, windows
from services import eventually

import windrow

TABLE = "faults.arm"
MOST_VERSIONS = 3


class Ledger:
    """Each operation is a generator of three steps: prepare, make the calls that a fault may hit, record the result."""

    def __init__(self, server, folder, files, random):
        self.server = server
        self.files = files
        self.random = random
        self.client = windrow.Client(server.url, retry_seconds=120, progress=False)
        self.tables = {}
        self.digests = {}
        self.checkpoints = []
        self.failed_jobs = 0
        self._folder = folder
        self._numbers = itertools.count()
        calmly(self._import(TABLE, "create"))
        self.client.create_dataset("arm", "windows", windows(TABLE))
        calmly(self.pin())
        self._first = next(iter(self.digests))
        self._run = self.client.transport.create("/runs", {"version": self._first, "batch_size": 1, "epochs": None})[
            "id"
        ]

    def _job(self, route, body):
        job = self.client.transport.create(route, body)
        while job["state"] in ("queued", "running"):
            job = self.client.transport.get(f"/jobs/{job['id']}", wait=30)
        if job["state"] != "succeeded":
            assert job["error"]["code"] in ("UNAVAILABLE", "SOURCE_CHANGED"), job
            self.failed_jobs += 1
        return job

    def create(self):
        return self._import(f"faults.new{next(self._numbers)}", "create")

    def append(self):
        return self._import(TABLE, "append")

    def overwrite(self):
        return self._import(TABLE, "overwrite")

    def _import(self, table, mode):
        before = self.tables.get(table)
        fps = before[0] if mode == "append" else self.random.choice([10, 20, 25])
        number = next(self._numbers)
        source = recording(self._folder / f"recording{number}", [5, 3], number, fps)
        added = [row for file in sorted(source.glob("data/*/*")) for row in pq.read_table(file)["action"].to_pylist()]
        after = (fps, (before[1] if mode == "append" else []) + added)
        yield
        job = self._job("/imports", {"source": str(source), "table": table, "mode": mode})
        yield
        # An outage that outlasts every attempt can hide a commit, and the error must then say so.
        if job["state"] == "succeeded" or ("may have" in job["error"]["detail"] and self._table(table) == after):
            self.tables[table] = after
        assert self._table(table) == self.tables.get(table)

    def _table(self, name):
        if requests.get(f"{self.server.url}/api/v1/tables/{name}").status_code == 404:
            return None
        rows = self.client.transport.items(f"/tables/{name}/rows", columns="action", limit=1000)
        return self.client.table(name)["fps"], pa.array(
            [row["action"] for row in rows], pa.list_(pa.float32())
        ).to_pylist()

    def pin(self):
        while len(self.digests) >= MOST_VERSIONS:
            calmly(self.delete())
        if not self.tables[TABLE][1]:
            calmly(self.append())
        self.client.edit_dataset("arm", frame_offsets={"action": [0, 1 + next(self._numbers)]})
        before = self.tables[TABLE][1]
        yield
        job = self._job("/datasets/arm/versions", {})
        yield
        if job["state"] == "succeeded":
            version = self.client.version(job["result"]["version"])
            rows = version.rows(["action"])["action"].to_pylist()
            assert rows in (before, self.tables[TABLE][1])
            if rows:
                self.digests[version.id] = digest(version)
            else:
                # The expiry emptied the table first. Such a version would make later exports and checks trivial.
                self._delete(version.id)

    def checkpoint(self):
        state = base64.b64encode(self.random.randbytes(2000)).decode()
        yield
        saved = self.client.transport.create(
            f"/runs/{self._run}/checkpoints", {"step": len(self.checkpoints), "state": state}
        )
        yield
        self.checkpoints.append((saved["id"], state))

    def delete(self):
        if len(self.digests) == 1:
            calmly(self.pin())
        version = self.random.choice([each for each in self.digests if each != self._first])
        yield
        self._delete(version)
        yield
        del self.digests[version]

    def _delete(self, version):
        route = f"{self.server.url}/api/v1/versions/{version}"
        eventually(lambda: requests.delete(route).status_code in (204, 404), 120)

    def export(self):
        version = self.random.choice(list(self.digests))
        request = self.random.choice([{"format": "parquet", "rows_per_file": 3}, {"format": "arrow"}])
        yield
        job = self._job(f"/versions/{version}/exports", request)
        yield
        calm = self._take_export(self._job(f"/versions/{version}/exports", request))
        assert calm
        assert self._take_export(job) == (calm if job["state"] == "succeeded" else None)

    def _take_export(self, job):
        route = f"{self.server.url}/api/v1/exports/{job['id']}"
        answer = requests.get(f"{route}/archive")
        if answer.status_code == 404:
            return None
        requests.delete(route).raise_for_status()
        archive = zipfile.ZipFile(io.BytesIO(answer.content))
        return {name: archive.read(name) for name in archive.namelist()}

    def check(self):
        assert {version.id: digest(version) for version in self.client.versions("arm")} == self.digests
        assert [(each["id"], each["state"]) for each in self.client.checkpoints(self._run)] == self.checkpoints[::-1]
        assert self._table(TABLE) == self.tables[TABLE]
        eventually(self._is_swept, 30)

    def _is_swept(self):
        files = self.files()
        assert sum("/tag/tag-" in name for name in files) == len(self.digests)
        assert [name for name in files if "exports/" in name] == []
        return True

    def check_every_table(self):
        assert {table["name"]: self._table(table["name"]) for table in self.client.tables()} == self.tables


def calmly(operation):
    """Runs all steps of an operation, with no fault."""
    for _ in operation:
        pass
