import copy
import gzip
import json

import pytest
from api_breaks import breaks
from release import RELEASES
from services import ROOT

CURRENT = json.loads((ROOT / "docs/openapi.json").read_text())
GONE = object()
LIST_RUNS = ("paths", "/api/v1/runs", "get")


def field(schema, name):
    return ("components", "schemas", schema, "properties", name)


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda release: release.name)
def test_nothing_that_was_released_is_broken(release):
    assert breaks(json.loads(gzip.decompress((release / "openapi.json.gz").read_bytes())), CURRENT) == []


@pytest.mark.parametrize(
    ("place", "value", "breaking"),
    [
        (("paths", "/api/v1/tables"), GONE, True),
        ((*LIST_RUNS, "operationId"), "findRuns", True),
        ((*LIST_RUNS, "x-role"), "admin", True),
        ((*LIST_RUNS, "parameters", 0, "required"), True, True),
        ((*LIST_RUNS, "parameters", 0, "name"), "of", True),
        ((*LIST_RUNS, "parameters", 0, "schema", "type"), "integer", True),
        ((*LIST_RUNS, "responses", "200"), GONE, True),
        (field("Run", "name"), GONE, True),
        ((*field("Run", "seed"), "type"), ["integer", "null"], True),
        (field("NewRun", "seed"), GONE, True),
        ((*field("NewRun", "seed"), "type"), "integer", True),
        ((*field("NewRun", "batch_size"), "minimum"), 2, True),
        ((*field("NewRun", "shuffle"), "enum"), ["full", None], True),
        (("components", "schemas", "NewRun", "required"), ["version", "seed"], True),
        (field("WindowsSpec", "stride"), GONE, True),
        (field("PageRun", "items"), GONE, True),
        (field("NewRun", "more"), {"type": "string"}, False),
        (field("Run", "more"), {"type": "string"}, False),
        ((*field("NewRun", "batch_size"), "minimum"), 0, False),
        ((*LIST_RUNS, "summary"), "Other words", False),
    ],
)
def test_change_is_judged(place, value, breaking):
    parent = changed = copy.deepcopy(CURRENT)
    for step in place[:-1]:
        parent = parent[step]
    if value is GONE:
        del parent[place[-1]]
    else:
        parent[place[-1]] = value

    assert bool(breaks(CURRENT, changed)) == breaking
