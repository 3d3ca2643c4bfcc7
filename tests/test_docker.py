"""Tests the Docker files without a Docker engine.

Compose validates its file. The image's command then runs on this machine, with the settings that Compose would give it.
"""

import json
import os
import re
import shutil
import subprocess

import requests
from local_server import JAR, free_port
from services import PROGRAMS, ROOT, as_another_user, eventually

import windrow

TOKEN = "admin-token-of-the-compose-file"
DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()


def compose(**variables):
    command = [PROGRAMS / "docker-compose", "-f", ROOT / "docker/compose.yaml", "config", "--format", "json"]
    return subprocess.run(command, env=variables, capture_output=True, text=True)


def test_compose_has_no_default_secrets():
    refused = compose()

    assert refused.returncode != 0
    assert "Choose a" in refused.stderr


def test_image_command_serves_with_the_compose_settings_as_a_user_other_than_root(s3, postgres, folder):
    services = json.loads(
        compose(POSTGRES_PASSWORD=postgres.password, S3_SECRET=s3.secret, WINDROW_TOKEN=TOKEN).stdout
    )["services"]
    assert services["windrow-1"]["environment"] == services["windrow-2"]["environment"]
    assert re.findall(r"^USER (\d+)", DOCKERFILE, re.M) == ["10001"]
    home, port = folder / "image", free_port()
    home.mkdir()
    shutil.copy(JAR, home)

    def here(text):
        places = {
            "postgres:5432": f"127.0.0.1:{postgres.port}",
            "s3:8333": f"127.0.0.1:{s3.port}",
            "s3:9333": s3.master,
        }
        for place, stand_in in {**places, "/var/lib/windrow": home, "/opt/windrow": home}.items():
            text = text.replace(place, str(stand_in))
        return text

    postgres.sql("create database windrow")
    path = {"PATH": f"{PROGRAMS}:{os.environ['PATH']}"}
    subprocess.run(list(map(here, services["bucket"]["entrypoint"])), env=path, check=True, capture_output=True)
    (home / "rows").mkdir()
    (home / "rows/a.csv").write_text("x\n1\n2\n3\n")
    s3.upload(home / "rows", "windrow/sources/rows")
    settings = {**dict(re.findall(r"^ENV (\w+)=(.*)", DOCKERFILE, re.M)), **services["windrow-1"]["environment"]}
    command = list(map(here, json.loads(re.search(r"^ENTRYPOINT (.*)", DOCKERFILE, re.M)[1])))
    # Only the optimising compiler is off. All else is as in the image: the packed jar, the verifier and the collector.
    settings["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1"
    log = home / "log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*as_another_user(home), *command],
            env={**path, **{name: here(value) for name, value in settings.items()}, "SERVER_PORT": str(port)},
            cwd=home,
            stdout=output,
            stderr=output,
        )
    try:
        probe = re.search(r'"(http://localhost:8080/[^"]*)"', DOCKERFILE)[1].replace("8080", str(port))
        eventually(lambda: server.poll() is not None or requests.get(probe).ok, 180)
        assert server.poll() is None, log.read_text()
        url = f"http://localhost:{port}"
        named = {"Host": "windrow.example"}

        assert requests.get(f"{url}/api/v1/tables", headers=named).status_code == 401
        assert windrow.Client(url, TOKEN).import_table("s3://windrow/sources/rows", "db.rows")["rows"] == 3
        assert "db.db/rows/snapshot/snapshot-1" in s3.listing("windrow/warehouse")
    finally:
        # A first stop would write the start cache, which has a test of its own.
        server.kill()
        server.wait()
