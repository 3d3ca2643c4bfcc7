"""The Formula 1 task that both samplers work on: a driver's mean place over the next 60 days."""

from typing import Any

FAN_OUT = 16
BATCH_SIZE = 512
KEYS = {
    "drivers": "driver_id",
    "constructors": "constructor_id",
    "races": "race_id",
    "results": "result_id",
    "qualifying": "qualify_id",
    "standings": "driver_standings_id",
}
TIMED = ["races", "results", "qualifying", "standings"]
LINKS = {
    f"{table}_{target}": {"from": table, "column": KEYS[target], "to": target}
    for table in ("results", "qualifying", "standings")
    for target in ("drivers", "races", "constructors")
    if (table, target) != ("standings", "constructors")
}
_AHEAD = {"path": ["~results_drivers"], "window": ["P0D", "P60D"]}
SPEC: dict[str, Any] = {
    "tables": {
        table: {"table": f"f1.{table}", "primary_key": key, **({"time": "date"} if table in TIMED else {})}
        for table, key in KEYS.items()
    },
    "links": LINKS,
    "entity": {"table": "drivers"},
    "anchors": {"schedule": [{"start": "1950-06-19", "end": "2004-11-02", "every": "P60D"}]},
    "require": [_AHEAD],
    "neighborhoods": {
        "main": {
            "hops": [
                {f"~{name}": FAN_OUT for name, link in LINKS.items() if link["to"] == "drivers"},
                dict.fromkeys(LINKS, FAN_OUT),
            ]
        }
    },
}
