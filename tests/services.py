"""Real SeaweedFS and PostgreSQL servers on loopback. `make programs` installs them."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pyarrow.fs
from local_server import free_port

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = ROOT / ".tools/programs/bin"


def eventually(check, seconds=60):
    """Gives the first result of `check` that is true. Until the time is up, a failure counts as false."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            result = check()
            assert result, f"{check} stayed false"
            return result
        except Exception:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


class S3Server:
    key = "windrow"
    secret = "secret-of-the-bucket"

    def __init__(self, folder):
        folder.mkdir()
        self.port = free_port()
        ports = [
            f"-{part}.port{kind}={free_port()}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")
        ]
        self.master = "127.0.0.1:" + ".".join(port.split("=")[1] for port in ports[:2])
        flags = f"""server -s3 -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.port={self.port} -s3.port.grpc={free_port()}
            -s3.port.iceberg=0 -master.telemetry=false -master.raftHashicorp -master.electionTimeout=1s
            -master.volumeSizeLimitMB=256 -volume.max=100"""
        with (folder / "log").open("w") as log:
            # GOGC trades memory for less time in Go's garbage collector.
            self._process = subprocess.Popen(
                [PROGRAMS / "weed", *flags.split(), *ports, f"-dir={folder}"],
                env={**os.environ, "AWS_ACCESS_KEY_ID": self.key, "AWS_SECRET_ACCESS_KEY": self.secret, "GOGC": "400"},
                stdout=log,
                stderr=log,
            )
        self.files = pyarrow.fs.S3FileSystem(
            access_key=self.key,
            secret_key=self.secret,
            region="us-east-1",
            endpoint_override=f"http://127.0.0.1:{self.port}",
            allow_bucket_creation=True,
        )
        eventually(lambda: self.files.create_dir("ready") is None)

    def upload(self, local, prefix):
        for file in filter(Path.is_file, local.rglob("*")):
            with self.files.open_output_stream(f"{prefix}/{file.relative_to(local)}", compression=None) as out:
                out.write(file.read_bytes())

    def listing(self, prefix):
        found = self.files.get_file_info(pyarrow.fs.FileSelector(prefix, recursive=True, allow_not_found=True))
        return {info.path.removeprefix(prefix + "/"): info.size for info in found if info.is_file}

    def read(self, path):
        with self.files.open_input_stream(path, compression=None) as stream:
            return stream.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()


def as_another_user(folder):
    """The prefix that runs a command as a user other than root. That user is given the folder."""
    if os.geteuid() != 0:
        return []
    if subprocess.run(["unshare", "-U", "true"], check=False).returncode == 0:
        return ["unshare", "-U"]
    shutil.chown(folder, 65534, 65534)
    return ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]


class Postgres:
    user = "windrow"
    password = "password-of-the-database"

    def __init__(self, folder):
        folder.mkdir()
        self.port = free_port()
        self._folder = folder
        self._prefix = as_another_user(folder)
        (folder / "password").write_text(self.password)
        self._run(
            "initdb",
            "-U",
            self.user,
            "--pwfile=password",
            "--auth=scram-sha-256",
            "-E",
            "UTF8",
            "--locale=C",
            "--no-sync",
        )
        self.start()

    def start(self):
        # The tests kill PostgreSQL but never the machine, so its writes survive without fsync.
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def crash(self):
        """Stops with no checkpoint, so the next start recovers from the log."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def sql(self, statement, database="postgres"):
        return self._run(
            "psql", "-XAt", "-h", "127.0.0.1", "-p", str(self.port), "-U", self.user, "-c", statement, database
        )

    def _run(self, program, *arguments):
        settings = {**os.environ, "PGDATA": str(self._folder / "data"), "PGPASSWORD": self.password}
        done = subprocess.run(
            [*self._prefix, PROGRAMS / program, *arguments],
            cwd=self._folder,
            env=settings,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()


class PgBouncer:
    """A pooler in front of a Postgres. It is set to run each transaction in a different server session."""

    def __init__(self, folder, postgres):
        folder.mkdir()
        self.port = free_port()
        settings = f"""[databases]
            * = host=127.0.0.1 port={postgres.port}
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = {self.port}
            unix_socket_dir =
            auth_type = scram-sha-256
            auth_file = users
            pool_mode = transaction
            server_round_robin = 1
            server_login_retry = 1
            ignore_startup_parameters = extra_float_digits"""
        (folder / "settings").write_text("".join(line.strip() + "\n" for line in settings.splitlines()))
        (folder / "users").write_text(f'"{postgres.user}" "{postgres.password}"\n')
        program = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer"
        self._process = subprocess.Popen([*as_another_user(folder), program, "--quiet", "settings"], cwd=folder)
        eventually(lambda: socket.create_connection(("127.0.0.1", self.port)).close() is None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
