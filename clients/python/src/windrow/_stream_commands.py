"""The commands that look into raw recordings and align their topics."""

import argparse
import json
from typing import Any

from windrow._printing import print_table
from windrow.client import Client


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    command = commands.add_parser("topics", help="list the topics of a table of raw recordings")
    command.add_argument("table")
    command.add_argument("--recording", type=int, metavar="N", help="show this recording's rates and dropouts")
    command.set_defaults(run=_topics)

    command = commands.add_parser("suggest", help="print a spec that aligns a table's topics, for: windrow define")
    command.add_argument("table")
    command.set_defaults(run=_suggest)

    command = commands.add_parser("latency", help="measure how late a dataset's camera is")
    command.add_argument("dataset")
    command.add_argument("camera", help="a column of its align")
    command.add_argument("signal", help="a column with the positions of something that the camera sees")
    command.add_argument("--save", action="store_true", help="make it the camera's latency_s")
    command.set_defaults(run=_latency)


def _topics(client: Client, options: argparse.Namespace) -> None:
    if options.recording is None:
        topics = [
            {**_with_short_rate(topic), "fields": " ".join(field["path"] for field in topic["fields"])}
            for topic in client.streams(options.table)["topics"]
        ]
        print_table(topics, "topic", "kind", "messages", "rate_hz", "type", "fields")
    else:
        lanes = [
            {**_with_short_rate(lane), "span": _spans([lane["span"]]), "dropouts": _spans(lane["dropouts"])}
            for lane in client.lanes(options.table, options.recording)
        ]
        print_table(lanes, "topic", "messages", "rate_hz", "span", "dropouts")


def _with_short_rate(topic: dict[str, Any]) -> dict[str, Any]:
    return {**topic, "rate_hz": topic["rate_hz"] and f"{topic['rate_hz']:.4g}"}


def _spans(spans: list[dict[str, float]]) -> str | None:
    return ", ".join(f"{span['from_s']:.2f}-{span['to_s']:.2f} s" for span in spans) or None


def _suggest(client: Client, options: argparse.Namespace) -> None:
    spec = {"query": {"table": options.table}, "align": client.suggest_alignment(options.table)}
    print(json.dumps(spec, indent=2, ensure_ascii=False))


def _latency(client: Client, options: argparse.Namespace) -> None:
    spec = client.dataset(options.dataset)["spec"]
    camera = {name: value for name, value in _source(spec, options.camera).items() if name != "latency_s"}
    found = client.measure_latency(spec["query"]["table"], camera, _source(spec, options.signal))
    if found["latency_s"] is None:
        raise ValueError(
            f"'{options.camera}' and '{options.signal}' have too little motion in common to measure a latency. Choose"
            " the positions of something that the camera sees move."
        )
    print(f"{options.camera} has a latency of {found['latency_s']:g} s, with confidence {found['confidence']:.2f}.")
    if options.save:
        # Read again, since somebody may have edited the dataset during the measurement.
        spec = client.dataset(options.dataset)["spec"]
        _source(spec, options.camera)["latency_s"] = found["latency_s"]
        client.edit_dataset(options.dataset, align=spec["align"])
        print(f"Saved it. Pin it with: windrow pin {options.dataset}")


def _source(spec: dict[str, Any], column: str) -> dict[str, Any]:
    """The column's source, or the first of those that it joins."""
    columns = spec.get("align", {}).get("columns", {})
    if column not in columns:
        raise ValueError(f"The dataset aligns no column '{column}'. Choose from {list(columns)}.")
    source: dict[str, Any] = columns[column][0] if isinstance(columns[column], list) else columns[column]
    return source
