"""The Spark job gives the server's results, from executors in processes of their own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspark
import pytest
from bag_files import joints, raw, write_bag
from local_server import QUICK_JVM
from made import contents, every_kind, windows
from services import ROOT

import windrow

SPARK = Path(pyspark.__file__).parent
JAR = ROOT / "backend/spark/target/windrow-spark.jar"
EXECUTORS = "local-cluster[2,1,1024]"
QUICK = f"{QUICK_JVM} -XX:+UseSerialGC"


def submit(folder, master, settings, *arguments):
    settings = {
        "spark.ui.enabled": "false",
        "spark.cores.max": 2,
        "spark.scheduler.minRegisteredResourcesRatio": 1,
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": folder,
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
        "spark.driver.extraJavaOptions": QUICK,
        "spark.executor.extraJavaOptions": QUICK,
        **settings,
    }
    flags = [word for setting in settings.items() for word in ("--conf", "{}={}".format(*setting))]
    variables = {
        "SPARK_HOME": str(SPARK),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LAUNCHER_OPTS": QUICK,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
    }
    command = [SPARK / "bin/spark-submit", "--master", master, *flags, *arguments]
    return subprocess.run(
        command, cwd=folder, env={**os.environ, **variables}, capture_output=True, text=True, timeout=600
    )


@pytest.fixture(scope="module")
def client(cluster):
    return windrow.Client(cluster.start().url)


@pytest.fixture(scope="module")
def versions(client, cluster):
    return every_kind(client, cluster.folder)


@pytest.fixture
def job(cluster, tmp_path):
    def run(master, command, version, *arguments):
        version.save_manifest(tmp_path / "manifest.json")
        catalog = {f"spark.windrow.catalog.{key}": value for key, value in cluster.catalog().items()}
        done = submit(tmp_path, master, catalog, JAR, command, "manifest.json", *arguments)
        assert cluster.s3.secret not in done.stdout + done.stderr
        return done

    return run


def test_executors_export_a_mixture_of_videos_to_s3_as_the_server_does(job, versions, cluster, tmp_path):
    output = f"{cluster.name}/exported"
    request = {
        "format": "parquet",
        "rows_per_file": 3,
        "columns": ["_sample_index", "action", "observation.images.top"],
    }

    done = job(EXECUTORS, "export", versions["mixture"], f"s3://{output}", json.dumps(request))

    assert done.returncode == 0, done.stderr[-3000:]
    events = [json.loads(line) for log in tmp_path.glob("app-*") for line in log.read_text().splitlines()]
    assert {event["Task Info"]["Executor ID"] for event in events if "Task Info" in event} == {"0", "1"}
    files = versions["mixture"].export(tmp_path / "server", **request)
    assert len(files) > 8
    written = {name: cluster.s3.read(f"{output}/{name}") for name in cluster.s3.listing(output)}
    assert written == {**contents(tmp_path / "server"), "_SUCCESS": b""}


def test_executors_give_the_servers_statistics(job, versions, tmp_path):
    done = job(EXECUTORS, "stats", versions["windows"], "out")

    assert done.returncode == 0, done.stderr[-3000:]
    columns = json.loads((tmp_path / "out/stats.json").read_text())["columns"]
    assert columns == versions["windows"].stats()
    assert {"action", "observation.images.top"} <= set(columns)


def test_an_aligned_version_with_depth_is_exported_as_the_server_does(job, client, cluster, tmp_path):
    depth = np.arange(48, dtype=np.uint16).reshape(6, 8)
    messages = [each for n in range(9) for each in (joints(n / 10, [n]), raw(n / 10, depth * n, "16UC1"))]
    client.import_table(write_bag(cluster.folder, messages), "spark.takes")
    columns = {"depth": {"topic": "/top"}, "q": {"topic": "/joints", "field": "position", "pick": "linear"}}
    client.create_dataset(
        "takes", "windows", {"query": {"table": "spark.takes"}, "align": {"fps": 25, "columns": columns}}
    )
    version = client.pin("takes")
    version.export(tmp_path / "server", "arrow")

    done = job("local[2]", "export", version, "out", '{"format": "arrow"}')

    assert done.returncode == 0, done.stderr[-3000:]
    assert contents(tmp_path / "out") == {**contents(tmp_path / "server"), "_SUCCESS": b""}


def test_manifest_carries_its_tokenizer_and_a_used_folder_is_left_alone(job, versions, tmp_path):
    versions["sequences"].export(tmp_path / "server", "arrow", rows_per_file=7)

    done = job("local[2]", "export", versions["sequences"], "out", '{"format": "arrow", "rows_per_file": 7}')
    again = job("local[2]", "export", versions["sequences"], "out")

    assert done.returncode == 0, done.stderr[-3000:]
    assert again.returncode == 1
    assert "out is no empty folder" in again.stderr
    assert contents(tmp_path / "out") == {**contents(tmp_path / "server"), "_SUCCESS": b""}


def tasks_run(folder):
    events = [json.loads(line) for log in folder.glob("*app-*") for line in log.read_text().splitlines()]
    return [event["Task Info"]["Executor ID"] for event in events if event["Event"] == "SparkListenerTaskEnd"]


@pytest.fixture(scope="module")
def relabelled(client, versions):
    """Its last episode has a task of its own, whose number no executor can tell from its own episode."""
    tasks = [{"group": 2, "column": "task", "value": "wipe the table"}]
    client.create_dataset("relabelled", "windows", {**windows("made.arm"), "curation": {"relabel": tasks}})
    return client.pin("relabelled")


def test_episodes_exported_by_several_executors_make_the_servers_folder(job, relabelled, tmp_path):
    relabelled.export(tmp_path / "server", "lerobot", layout="v2.1")

    done = job(EXECUTORS, "export", relabelled, "out", '{"format": "lerobot", "layout": "v2.1"}')

    assert done.returncode == 0, done.stderr[-3000:]
    assert len(tasks_run(tmp_path)) == 3
    assert contents(tmp_path / "out") == {**contents(tmp_path / "server"), "_SUCCESS": b""}


def test_a_v3_folder_of_one_chunk_an_episode_holds_what_the_servers_does(job, client, cluster, relabelled):
    ours, servers = cluster.folder / "by-spark", cluster.folder / "by-server"
    relabelled.export(servers, "lerobot")

    done = job("local[2]", "export", relabelled, str(ours), '{"format": "lerobot"}')

    assert done.returncode == 0, done.stderr[-3000:]
    assert len(list(ours.glob("data/videos/*/chunk-*/*.mp4"))) == 3
    for name in "info.json", "stats.json", "tasks.parquet":
        assert (ours / "data/meta" / name).read_bytes() == (servers / "data/meta" / name).read_bytes()
    read = []
    for name, folder in ("spread", ours), ("whole", servers):
        client.import_table(folder / "data", f"spark.{name}")
        client.create_dataset(name, "windows", {"query": {"table": f"spark.{name}"}})
        read.append(client.pin(name).batch(range(22)))
    assert read[0].equals(read[1])


@pytest.fixture(scope="module")
def takes(cluster):
    """Four recordings. The second is damaged, and the third has another type on a topic."""
    folder = cluster.folder / "takes"
    folder.mkdir()
    picture = np.arange(48, dtype=np.uint8).reshape(6, 8)
    for name, count in ("a", 5), ("d", 8):
        messages = [
            each
            for n in range(count)
            for each in (joints(n / 10, [n * count]), raw(n / 10, picture + n * count, "mono8"))
        ]
        write_bag(folder, messages, "bag", name)
    (folder / "b.bag").write_bytes(b"not a bag")
    write_bag(folder, [raw(0, picture, "mono8", topic="/joints")], "bag", "c")
    return folder


def spark_import(cluster, folder, master, *arguments):
    catalog = {f"spark.windrow.catalog.{key}": value for key, value in cluster.catalog().items()}
    return submit(folder, master, catalog, JAR, "import", *arguments)


def test_recordings_imported_by_several_executors_give_the_servers_rows(client, cluster, takes, tmp_path):
    with pytest.warns(windrow.WindrowWarning, match="left out") as warned:
        expected = client.import_table(takes, "spark.on_server", options={"on_error": "skip"})

    done = spark_import(cluster, tmp_path, EXECUTORS, takes, "spark.on_spark", '{"options": {"on_error": "skip"}}')

    assert done.returncode == 0, done.stderr[-3000:]
    assert f"spark.on_spark, as snapshot 1: {expected['rows']}" in done.stdout
    assert all(str(warning.message).split(": ", 1)[-1] in done.stdout for warning in warned)
    # The last recording is written again, once its number is known.
    assert len(tasks_run(tmp_path)) == 5
    columns = {"top": {"topic": "/top"}, "q": {"topic": "/joints", "field": "position"}}
    batches = []
    for name in "on_spark", "on_server":
        spec = {"query": {"table": f"spark.{name}"}, "align": {"fps": 10, "columns": columns}}
        client.create_dataset(name, "windows", spec)
        version = client.pin(name)
        batches.append(version.batch(range(len(version))))
    assert batches[0].equals(batches[1])
    assert set(batches[0]["episode_index"].to_pylist()) == {0, 1}
    writers = {
        name.split("/")[-1].split("-")[4]
        for name in cluster.s3.listing(f"{cluster.name}/warehouse/spark.db/on_spark")
        if "/data-" in name
    }
    assert len(writers) == 2


def test_an_import_that_fails_on_one_recording_leaves_no_table(cluster, takes, tmp_path):
    done = spark_import(cluster, tmp_path, "local[2]", takes, "spark.never")

    assert done.returncode == 1
    assert "In 'b.bag'" in done.stderr
    assert not cluster.s3.listing(f"{cluster.name}/warehouse/spark.db/never")


def test_table_that_spark_wrote_is_pinned_and_served(client, cluster, tmp_path):
    settings = {
        "spark.jars": ROOT / "backend/spark/target/paimon-spark.jar",
        "spark.sql.extensions": "org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions",
        "spark.sql.catalog.lake": "org.apache.paimon.spark.SparkCatalog",
        "spark.sql.catalog.lake.warehouse": (tmp_path / "lake").as_uri(),
        "spark.sql.shuffle.partitions": 1,
    }
    done = submit(tmp_path, "local[1]", settings, ROOT / "tests/spark_writer.py")
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    cluster.s3.upload(tmp_path / "lake/spark.db", f"{cluster.name}/warehouse/spark.db")

    client.create_dataset("sparks", "windows", {"query": {"table": "spark.arm"}, "frame_offsets": {"action": [0, 1]}})
    batch = client.pin("sparks").batch(range(9))

    assert batch["action"].to_pylist() == [[[n / 2, -n], [(n + 1) / 2, -n - 1]] for n in range(12) if n % 4 < 3]
