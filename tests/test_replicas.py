"""Two servers on one PostgreSQL behind PgBouncer and one S3 warehouse, with Paimon's JDBC catalog."""

import io
import re
import signal
import socket
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
import torch
from local_server import java_command
from made import CAMERA, contents, digest, recording, windows
from services import PgBouncer, eventually

import windrow

TOKEN = "admin-token-of-the-replicas"


def call(server, method, path, **fields):
    headers = {"Authorization": f"Bearer {TOKEN}", **fields.pop("headers", {})}
    return requests.request(method, server.url + path, headers=headers, timeout=60, **fields)


def client_of(*servers):
    return windrow.Client([server.url for server in servers], TOKEN, retry_seconds=30)


def metric(server, name):
    return float(re.search(rf"^{re.escape(name)} (\S+)", call(server, "GET", "/actuator/prometheus").text, re.M)[1])


@pytest.fixture(scope="module")
def pooler(cluster):
    with PgBouncer(cluster.folder / "pgbouncer", cluster.postgres) as running:
        cluster.database_port = running.port
        yield running


@pytest.fixture(scope="module")
def pair(cluster, pooler):
    catalog = {"metastore": "jdbc", "uri": cluster.database_url(), "jdbc.user": cluster.postgres.user}
    catalog["jdbc.password"] = cluster.postgres.password
    flags = [f"--windrow.catalog.{key}={value}" for key, value in catalog.items()]
    servers = [cluster.start(f"--windrow.auth.admin-token={TOKEN}", "--windrow.jobs.workers=1", *flags) for _ in "ab"]
    yield servers
    for server in servers:
        assert not re.search(f"{TOKEN}|{cluster.postgres.password}|{cluster.s3.secret}", server.log.read_text())


@pytest.fixture(scope="module")
def source(cluster):
    cluster.s3.upload(recording(cluster.folder / "arm", [120, 40], size=192), f"{cluster.name}/sources/arm")
    return f"s3://{cluster.name}/sources/arm"


@pytest.fixture(scope="module")
def version(pair, source):
    client = client_of(*pair)
    assert client.import_table(source, "robots.arm")["rows"] == 160
    client.create_dataset("arm", "windows", windows("robots.arm"))
    return client.pin("arm")


def test_one_frame_costs_a_range_of_its_video_and_outlasts_failed_reads(pair, version, cluster):
    server = pair[1]
    served = client_of(server).version(version.id)
    served.batch([0])
    server.s3.reads.clear()

    served.batch([62])
    reads = [read for read in server.s3.reads if ".video" in read[0]]
    stored = sum(size for name, size in cluster.s3.listing(cluster.name).items() if name.endswith(".video"))
    assert all(re.fullmatch(r"bytes=\d+-\d+", wanted) for _, wanted, _ in reads)
    assert 0 < sum(size for *_, size in reads) < stored / 10

    server.s3.tripwire.arm(1, lambda: ["cut", "refuse", "lose"])
    answer = call(server, "POST", f"/api/v1/versions/{version.id}/batch", json={"indices": [100]})
    assert server.s3.tripwire.tripped
    assert answer.content == client_of(pair[0]).version(version.id).read_batch([100], "rgb").body.tobytes()


def test_replicas_give_identical_bytes_which_are_those_of_a_local_import(pair, version, cluster):
    client = client_of(*pair)
    client.import_table(cluster.folder / "arm", "robots.local")
    client.create_dataset("local", "windows", windows("robots.local"))

    assert {digest(client_of(server).version(version.id)) for server in pair} == {digest(client.pin("local"))}
    assert cluster.postgres.sql("select count(*) from paimon_tables", cluster.name) == "2"
    manifest = call(pair[0], "GET", f"/api/v1/versions/{version.id}/manifest").text
    assert version.fingerprint in manifest
    assert cluster.s3.secret not in manifest


def test_uploads_exports_and_sessions_pass_between_replicas(pair, version, tmp_path):
    first, second = pair
    upload = call(first, "POST", "/api/v1/uploads").json()
    assert call(second, "PUT", f"/api/v1/uploads/{upload['id']}/files?path=a b/x.csv", data=b"x\n1\n2\n").ok
    assert client_of(first).preview_import(upload["source"] + "/a b/x.csv")["format"] == "csv"
    assert client_of(first).import_table(upload["source"], "plain.uploaded")["rows"] == 2
    assert call(second, "DELETE", f"/api/v1/uploads/{upload['id']}").ok
    assert call(first, "DELETE", f"/api/v1/uploads/{upload['id']}").status_code == 404

    version.export(tmp_path, rows_per_file=100, columns=["action"])
    request = {"format": "parquet", "rows_per_file": 100, "columns": ["action"]}
    job = call(first, "POST", f"/api/v1/versions/{version.id}/exports", json=request).json()["id"]
    file = call(first, "GET", f"/api/v1/jobs/{job}?wait=60").json()["result"]["files"][1]
    for server in pair:
        archive = zipfile.ZipFile(io.BytesIO(call(server, "GET", f"/api/v1/exports/{job}/archive").content))
        assert {name: archive.read(name) for name in archive.namelist()} == contents(tmp_path)
        assert (
            call(server, "GET", file["url"], headers={"Range": "bytes=9-20"}).content
            == archive.read(file["name"])[9:21]
        )

    cookies = requests.post(f"{first.url}/api/v1/session", json={"token": TOKEN}).cookies
    assert requests.get(f"{second.url}/api/v1/tokens", cookies=cookies).ok


def test_appends_to_one_table_take_turns_whichever_replica_runs_them(pair, cluster):
    sources = [recording(cluster.folder / f"day{day}", [5, 5], seed=day) for day in range(4)]
    with ThreadPoolExecutor(4) as threads:
        list(
            threads.map(
                lambda n: client_of(pair[n % 2]).import_table(sources[n], "robots.days", mode="append"), range(4)
            )
        )

    rows = client_of(*pair).transport.items("/tables/robots.days/rows", columns="index")
    assert [row["index"] for row in rows] == list(range(40))


def test_replica_that_wakes_after_its_job_was_taken_over_commits_nothing(pair, cluster):
    sleeper, other = pair
    (cluster.folder / "rows.csv").write_text("x\n1\n2\n")
    request = {"source": str(cluster.folder / "rows.csv"), "table": "plain.once", "mode": "append"}
    client_of(other).import_table(request["source"], request["table"])
    asleep = threading.Event()

    def sleep():
        sleeper.process.send_signal(signal.SIGSTOP)
        other.process.send_signal(signal.SIGCONT)
        asleep.set()

    other.process.send_signal(signal.SIGSTOP)
    sleeper.s3.tripwire.arm("PUT .*/manifest/", sleep)
    job = call(sleeper, "POST", "/api/v1/imports", json=request).json()["id"]
    assert asleep.wait(60)
    result = call(other, "GET", f"/api/v1/jobs/{job}?wait=60").json()["result"]
    sleeper.process.send_signal(signal.SIGCONT)
    # With one worker, the sleeper takes this job only once it has finished the other.
    other.process.send_signal(signal.SIGSTOP)
    client_of(sleeper).import_table(request["source"], "plain.later")
    other.process.send_signal(signal.SIGCONT)

    assert result == {"table": "plain.once", "snapshot": 2, "rows": 2}
    assert client_of(other).table("plain.once")["rows"] == 4


def test_backup_leaves_no_lock_in_a_pooled_session(pair, version, cluster, tmp_path):
    database = {"url": cluster.database_url(), "username": cluster.postgres.user, "password": cluster.postgres.password}
    flags = [f"--windrow.home={tmp_path}", *(f"--spring.datasource.{key}={value}" for key, value in database.items())]
    subprocess.run([*java_command(), "backup", tmp_path / "backup.zip", *flags], check=True)
    client = client_of(*pair)
    client.create_dataset("brief", "windows", windows("robots.arm"))
    client.pin("brief")
    held = len(list(client.transport.items("/tables/robots.arm/tags")))

    assert call(pair[0], "DELETE", "/api/v1/datasets/brief").status_code == 204
    assert len(list(client.transport.items("/tables/robots.arm/tags"))) == held - 1


def test_edits_through_both_replicas_are_all_kept(pair, version):
    client_of(*pair).create_dataset("edited", "windows", windows("robots.arm"))

    def relabel(frame):
        edit = {"relabel": [{"group": 0, "first": frame, "last": frame, "column": "task", "value": "wave"}]}
        # Each edit is sent to both with one key, as a client that retries would.
        headers = {"Idempotency-Key": f"edit-{frame}"}
        return lambda server: call(server, "POST", "/api/v1/datasets/edited/edits", json=edit, headers=headers)

    with ThreadPoolExecutor(16) as threads:
        answers = [threads.submit(relabel(frame), server) for frame in range(8) for server in pair]
    edits = call(pair[0], "GET", "/api/v1/datasets/edited").json()["spec"]["curation"]["relabel"]

    assert [answer.result().status_code for answer in answers] == [200] * 16
    assert sorted(edit["first"] for edit in edits) == list(range(8))


def test_readiness_follows_the_stores_and_liveness_does_not(pair, cluster):
    def probes():
        return [requests.get(f"{pair[0].url}/actuator/health/{name}").status_code for name in ("liveness", "readiness")]

    assert probes() == [200, 200]
    cluster.postgres.crash()
    try:
        eventually(lambda: probes() == [200, 503])
    finally:
        cluster.postgres.start()
    eventually(lambda: probes() == [200, 200])
    assert eventually(lambda: client_of(pair[1]).tables())

    pair[0].s3.tripwire.arm(1, lambda: ["refuse"] * 10_000)
    try:
        assert call(pair[0], "GET", "/api/v1/tables").json()["code"] == "UNAVAILABLE"
        eventually(lambda: probes() == [200, 503])
    finally:
        pair[0].s3.tripwire.disarm()
    eventually(lambda: probes() == [200, 200])


def test_loader_spreads_its_steps_and_goes_on_when_a_replica_dies(pair, version):
    before = [metric(server, "windrow_samples_total") for server in pair]
    eventually(lambda: all(client_of(server).runs() is not None for server in pair))
    loader = client_of(*pair).version(version.id).loader(batch_size=8, prefetch=0)
    batches = [next(loader) for _ in range(10)]

    eventually(
        lambda: (
            [metric(server, "windrow_samples_total") - n for server, n in zip(pair, before, strict=True)] == [40, 40]
        ),
        5,
    )
    for name in (
        "trainer_wait_seconds_total",
        "decode_seconds_total",
        "batch_seconds_sum",
        'cache_hits_total{cache="frames"}',
    ):
        assert metric(pair[0], f"windrow_{name}") > 0

    pair[1].stop(signal.SIGKILL)
    batches += list(loader)
    loader.save_checkpoint()
    alone = list(client_of(pair[0]).version(version.id).loader(batch_size=8))
    assert len(batches) == len(alone) == 20
    assert all(torch.equal(got[CAMERA], wanted[CAMERA]) for got, wanted in zip(batches, alone, strict=True))
    version.client.delete_run(loader.run_id)


def test_shutdown_finishes_a_batch_that_is_under_way(pair, version):
    server = pair[0]
    route, body = f"/api/v1/versions/{version.id}/batch", {"indices": list(range(160)) * 3}
    whole = call(server, "POST", route, json=body).content
    answer = call(server, "POST", route, json=body, stream=True)

    server.process.terminate()

    def refuses():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    eventually(refuses)
    assert server.process.poll() is None
    assert answer.content == whole
    server.process.wait(60)
