"""Breaks a server, its database or its storage in the middle of each operation. See docs/faults.md."""

import collections
import contextlib
import random
import signal
import subprocess
import threading
import time

import pytest
import requests
from cluster import Cluster
from ledger import TABLE, Ledger
from local_server import QUICK_JVM
from services import ROOT, eventually

OPERATIONS = ("create", "append", "overwrite", "pin", "checkpoint", "delete", "export")
# The caches are off, so that each check reads the warehouse.
FLAGS = ("--windrow.reads.cache-size=1B", "--windrow.reads.frame-cache-size=0", "--windrow.jobs.sweep-interval=1s")


class Faults:
    """Each method is one fault. A relay runs it just before passing on the chosen call.

    A method returns what the relay then does to that call and the following ones: see `Tripwire.fate`.
    """

    def __init__(self, cluster, server, ledger, catalog):
        self.cluster, self.server, self.ledger, self.random = cluster, server, ledger, ledger.random
        self.recovery = None
        libraries = ROOT / "backend/spark/target/classes/engine/*"
        source = ROOT / "backend/engine/src/test/java/io/windrow/engine/table/Expirer.java"
        options = [f"{key}={value}" for key, value in catalog.items()]
        self.expirer = subprocess.Popen(
            [
                "java",
                QUICK_JVM,
                "-XX:+UseSerialGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                libraries,
                source,
                *options,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def _meanwhile(self, work):
        self.recovery = threading.Thread(target=work)
        self.recovery.start()

    def kill(self):
        self.server.stop(signal.SIGKILL)
        self._meanwhile(self.server.start)
        return [self.random.choice(["refuse", "lose"])]

    def restart_postgres(self):
        self.cluster.postgres.crash()
        self._meanwhile(self.cluster.postgres.start)

    def break_database_call(self):
        return [self.random.choice(["refuse", "lose"])]

    def fail_storage_call(self):
        """Fails one call, or more calls in a row than the server's S3 client retries."""
        first = self.random.choice(["refuse", "lose", "cut"])
        return [first] + ["refuse"] * self.random.choice([0, 3, 3, 3, 7, 30])

    def storage_outage(self):
        """Fails every call until the operation has ended, so that a job runs out of attempts."""
        return [self.random.choice(["refuse", "lose", "cut"])] + ["refuse"] * 100_000

    def expire(self):
        def run():
            print(TABLE, file=self.expirer.stdin, flush=True)
            assert int(self.expirer.stdout.readline()) > 0
            self.ledger.tables[TABLE] = (self.ledger.tables[TABLE][0], [])

        self._meanwhile(run)
        self.recovery.join(self.random.choice([None, None, 0, 0.05, 0.1, 0.2]))


def schedule(chance, on_s3):
    """Endless pairs of an operation and a fault. Each pair comes once before any comes again."""
    pairs = [
        (operation, fault) for operation in OPERATIONS for fault in ("kill", "restart_postgres", "break_database_call")
    ]
    pairs += [(operation, "fail_storage_call") for operation in OPERATIONS if on_s3 and operation != "checkpoint"] * 3
    pairs += [("pin", "expire")] * 4
    while True:
        yield from chance.sample(pairs, len(pairs))


def play(ledger, faults, name, fault, trigger, stages):
    """Plays one round: an operation, with a fault or without.

    `stages` holds how many calls and milliseconds each operation took in its last round without a fault.
    The fault comes at a random one of those, which is returned, or None if the operation ended before it.
    """
    server, operation = ledger.server, getattr(ledger, name)()
    next(operation)
    action = getattr(faults, fault) if fault else None
    wires = {"storage": server.s3.tripwire, "database": server.database.tripwire}
    stage = ledger.random.randint(1, max(1, stages[name][trigger])) if fault else None
    for kind, wire in wires.items():
        wire.arm(stage if kind == trigger else None, action)
    timer = threading.Timer(stage / 1000, action) if trigger == "time" else None
    start = time.monotonic()
    if timer:
        timer.start()
    next(operation)
    if not fault:
        stages[name] = {
            "time": round(1000 * (time.monotonic() - start)),
            **{kind: wire.calls for kind, wire in wires.items()},
        }
    tripped = [wire.disarm() for wire in wires.values()]
    if timer:
        timer.join()
    if faults.recovery:
        faults.recovery.join()
    eventually(lambda: requests.get(f"{server.url}/actuator/health/readiness").ok)
    next(operation, None)
    ledger.check()
    return stage if timer or any(tripped) else None


@pytest.mark.parametrize(("warehouse", "share"), [("s3", 0.8), ("local", 0.2)])
def test_faults_lose_nothing(warehouse, share, folder, s3, postgres, request):
    chance = random.Random(f"{warehouse} {request.config.option.seed}")
    on_s3 = warehouse == "s3"
    with Cluster(folder, f"faults{warehouse}", s3, postgres) as cluster, contextlib.ExitStack() as stack:
        local = cluster.folder / "warehouse"
        catalog = cluster.catalog() if on_s3 else {"warehouse": local}
        server = cluster.start(*FLAGS, warehouse=catalog["warehouse"])

        def files():
            return s3.listing(cluster.name) if on_s3 else [str(file) for file in local.rglob("*") if file.is_file()]

        ledger = Ledger(server, cluster.folder, files, chance)
        faults = Faults(cluster, server, ledger, catalog)
        stack.callback(faults.expirer.kill)
        stages, struck = {}, collections.Counter()
        for number, (name, fault) in enumerate(schedule(chance, on_s3)):
            if struck.total() >= round(share * request.config.option.rounds):
                break
            if name not in stages or number % 10 == 9:
                play(ledger, faults, name, None, None, stages)
            own = "storage" if on_s3 and name != "checkpoint" else "database" if on_s3 else "time"
            trigger = {"fail_storage_call": "storage", "break_database_call": "database", "expire": own}.get(fault)
            trigger = trigger or chance.choice([own, own, "database"])
            print(f"round {number}: {fault} in {name}, by {trigger} of {stages[name]}", end="", flush=True)
            stage = play(ledger, faults, name, fault, trigger, stages)
            print(f" at {stage}")
            struck[fault] += stage is not None
        stored = [name for name in stages if stages[name]["storage"] and name != "checkpoint"]
        while on_s3 and struck["storage_outage"] < 1 + request.config.option.rounds // 16:
            name = chance.choice(stored)
            print(f"storage_outage in {name}", flush=True)
            struck["storage_outage"] += play(ledger, faults, name, "storage_outage", "storage", stages) is not None
        ledger.check_every_table()
        print(f"{dict(struck)}; {ledger.failed_jobs} jobs failed")
