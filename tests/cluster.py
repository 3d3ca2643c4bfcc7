"""Servers that share one database and one bucket."""

import signal

from local_server import Server
from relays import DatabaseRelay, S3Relay


class Cluster:
    def __init__(self, folder, name, s3, postgres):
        self.folder = folder / name
        self.folder.mkdir()
        self.name = name
        self.s3 = s3
        self.postgres = postgres
        self.database_port = postgres.port
        self._servers = []
        postgres.sql(f"create database {name}")
        s3.files.create_dir(name)

    def catalog(self, s3_port=None):
        return {
            "warehouse": f"s3://{self.name}/warehouse",
            "s3.endpoint": f"http://127.0.0.1:{s3_port or self.s3.port}",
            "s3.access-key": self.s3.key,
            "s3.secret-key": self.s3.secret,
        }

    def database_url(self, port=None):
        return f"jdbc:postgresql://127.0.0.1:{port or self.database_port}/{self.name}"

    def start(self, *flags, warehouse=None):
        """Starts a server. Its attributes `s3` and `database` are the relays to S3 and PostgreSQL."""
        s3, database = S3Relay(self.s3.port), DatabaseRelay(self.database_port)
        settings = {
            "spring.datasource.url": self.database_url(database.port),
            "spring.datasource.username": self.postgres.user,
            "spring.datasource.password": self.postgres.password,
            "windrow.import-roots": f"{self.folder},s3://{self.name}/sources",
            "windrow.jobs.lease": "2s",
            **{f"windrow.catalog.{key}": value for key, value in self.catalog(s3.port).items()},
        }
        if warehouse:
            settings["windrow.catalog.warehouse"] = warehouse
        folder = self.folder / f"server-{len(self._servers)}"
        folder.mkdir()
        server = Server(folder, (*(f"--{key}={value}" for key, value in settings.items()), *flags))
        server.s3, server.database = s3, database
        self._servers.append(server)
        return server

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in self._servers:
            server.stop(signal.SIGKILL)
            server.s3.shutdown()
            server.database.shutdown()
