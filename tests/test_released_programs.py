"""Programs that were written against a release still compile. `make test-released` runs these tests alone."""

import gzip
import json
import os
import subprocess
import zipfile
from importlib.resources import files
from pathlib import Path

import pytest
from client_names import client_names
from release import RELEASES
from services import ROOT

# The Spark job's build gathers the engine and its libraries in one folder.
ENGINE = os.environ.get("ENGINE_CLASS_PATH") or f"{ROOT}/backend/spark/target/classes/engine/*"


def of_each_release(name: str) -> pytest.MarkDecorator:
    stored = sorted(RELEASES.glob(f"*/{name}"))
    assert stored, f"No release has {name}"
    return pytest.mark.parametrize("stored", stored, ids=lambda file: file.parent.name)


@of_each_release("engine-callers.zip")
def test_released_benchmarks_and_spark_job_compile_against_the_engine(stored: Path, tmp_path: Path) -> None:
    zipfile.ZipFile(stored).extractall(tmp_path)
    spark = [
        jar for name in ("spark-co*", "scala-library*") for jar in Path(str(files("pyspark"))).glob(f"jars/{name}")
    ]
    class_path = os.pathsep.join([ENGINE, *map(str, spark)])
    command = ["javac", "-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8", "-cp", class_path]

    compiled = subprocess.run([*command, *tmp_path.rglob("*.java")], stderr=subprocess.PIPE, text=True)

    assert compiled.returncode == 0, compiled.stderr


@of_each_release("client-names.json.gz")
def test_generated_clients_keep_every_released_name(stored: Path) -> None:
    released = json.loads(gzip.decompress(stored.read_bytes()))

    gone = sorted(set(released) - set(client_names(ROOT)))

    assert not gone, "\n".join(gone)
