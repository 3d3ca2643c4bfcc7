"""The `windrow` command."""

import argparse
import json
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from windrow import _stream_commands, _upkeep_commands
from windrow._printing import counted, print_table
from windrow.client import Client
from windrow.errors import WindrowError, WindrowWarning


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", WindrowWarning)
            warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)
            options.run(Client(options.url, retry_seconds=30), options)
    except (WindrowError, ValueError, OSError) as error:
        print(f"windrow: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="windrow", description="Import, define and pin training datasets.")
    parser.add_argument(
        "--url", help="the server, or replicas separated by commas; by default WINDROW_URL, or http://localhost:8080"
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("import", help="copy recordings, episodes or data files into a table")
    command.add_argument("source", help="a path that the server can read, s3://bucket/prefix, or hf://owner/name")
    command.add_argument("table", help="database.name")
    command.add_argument("--mode", choices=["create", "append", "overwrite"])
    command.add_argument("--format", help="detected when absent")
    command.add_argument("--where", metavar="SQL", help="only these rows; folders that it rules out are not opened")
    command.add_argument("--on-error", choices=["fail", "skip"], help="what to do with an episode that cannot be read")
    command.add_argument("--exclude", action="append", metavar="FEATURE", help="leave a feature or a topic out")
    _add_settings(command, "--option", "an option of the format, such as date_order=dmy")
    command.set_defaults(run=_import)

    command = commands.add_parser("define", help="create a dataset, or replace its spec")
    command.add_argument("name")
    command.add_argument("spec", help="a JSON file, the JSON itself, or - for standard input")
    command.add_argument("--kind", default="windows")
    command.add_argument("--replace", action="store_true", help="replace the spec of a dataset that exists")
    command.set_defaults(run=_define)

    command = commands.add_parser("pin", help="make a version of a dataset")
    command.add_argument("name")
    command.add_argument("-m", "--message")
    command.set_defaults(run=_pin)

    command = commands.add_parser("export", help="write a version to a folder on this machine")
    command.add_argument("version", help="dataset@3, dataset@latest, or an id")
    command.add_argument("folder")
    command.add_argument("--format", default="parquet", choices=["parquet", "arrow", "arrow_stream", "lerobot"])
    _add_settings(command, "--set", "another field of the export, such as rows_per_file=100000")
    command.set_defaults(run=_export)

    command = commands.add_parser("manifest", help="save the file that the Spark job reads a version from")
    command.add_argument("version", help="dataset@3, dataset@latest, or an id")
    command.add_argument("file")
    command.set_defaults(run=lambda client, options: client.version(options.version).save_manifest(options.file))

    command = commands.add_parser("token", help="make an API token, and print its secret")
    command.add_argument("name", help="who or what holds it")
    command.add_argument("role", choices=["viewer", "trainer", "curator", "admin"])
    command.add_argument("--days", type=int, help="when it expires; by default never")
    command.set_defaults(run=_token)

    command = commands.add_parser("revoke", help="revoke an API token")
    command.add_argument("id", help="from: windrow list tokens")
    command.set_defaults(run=lambda client, options: client.revoke_token(options.id))

    command = commands.add_parser("list", help="list datasets, tables, runs, tokens, or a dataset's versions")
    command.add_argument(
        "what", nargs="?", default="datasets", choices=["datasets", "tables", "runs", "tokens", "versions"]
    )
    command.add_argument("dataset", nargs="?", help="whose versions to list")
    command.set_defaults(run=_list)

    command = commands.add_parser("show", help="print a dataset, a version, a table or a run as JSON")
    command.add_argument("name", help="a dataset, dataset@3, dataset@latest, database.table, or an id")
    command.set_defaults(run=_show)
    _stream_commands.add_to(commands)
    _upkeep_commands.add_to(commands)
    return parser


def _add_settings(command: argparse.ArgumentParser, flag: str, meaning: str) -> None:
    command.add_argument(
        flag, dest="settings", action="append", default=[], type=_setting, metavar="NAME=VALUE", help=meaning
    )


def _setting(text: str) -> tuple[str, Any]:
    """A value is JSON if it reads as such, and otherwise text."""
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' has no value. Write NAME=VALUE.")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def _export(client: Client, options: argparse.Namespace) -> None:
    files = client.version(options.version).export(options.folder, options.format, **dict(options.settings))
    print(f"Wrote {files[0]}." if len(files) == 1 else f"Wrote {len(files):,} files below {options.folder}.")


def _import(client: Client, options: argparse.Namespace) -> None:
    chosen = {name: getattr(options, name) for name in ("on_error", "exclude", "where")}
    result = client.import_table(
        options.source, options.table, mode=options.mode, format=options.format, options=chosen | dict(options.settings)
    )
    if options.mode == "overwrite":
        print(f"Replaced the rows of {result['table']} with {result['rows']:,} in snapshot {result['snapshot']}.")
    else:
        print(f"Added {counted(result['rows'], 'row')} to {result['table']} in snapshot {result['snapshot']}.")


def _define(client: Client, options: argparse.Namespace) -> None:
    spec = _read_spec(options.spec)
    if options.replace:
        client.edit_dataset(options.name, **{**dict.fromkeys(client.dataset(options.name)["spec"]), **spec})
    else:
        client.create_dataset(options.name, options.kind, spec)
    print(f"Defined {options.name}. Pin it with: windrow pin {options.name}")


def _read_spec(given: str) -> dict[str, Any]:
    is_text = given.lstrip().startswith("{")
    # From bytes, JSON detects UTF-16 and byte-order marks.
    content = given.encode() if is_text else sys.stdin.buffer.read() if given == "-" else Path(given).read_bytes()
    source = "The spec" if is_text or given == "-" else given
    try:
        spec = json.loads(content)
    except ValueError as error:
        raise ValueError(f"{source} is not JSON in UTF-8 or UTF-16: {error}") from error
    if not isinstance(spec, dict):
        raise ValueError(f'{source} is not a JSON object. Give one such as {{"query": {{"table": "robots.pick"}}}}.')
    return spec


def _pin(client: Client, options: argparse.Namespace) -> None:
    version = client.pin(options.name, options.message)
    print(f"Pinned {version.reference}: {version.num_samples:,} samples, fingerprint {version.fingerprint[:12]}.")


def _token(client: Client, options: argparse.Namespace) -> None:
    print(client.create_token(options.name, options.role, options.days)["secret"])


def _list(client: Client, options: argparse.Namespace) -> None:
    if (options.what == "versions") != (options.dataset is not None):
        raise ValueError("A dataset's name goes with versions alone, as in: windrow list versions pick")
    if options.what == "datasets":
        print_table(client.datasets(), "name", "kind", "updated_at", "description")
    elif options.what == "tables":
        print_table(client.tables(), "name", "rows", "snapshot")
    elif options.what == "runs":
        print_table(client.runs(), "id", "name", "version", "batch_size", "total_steps")
    elif options.what == "tokens":
        print_table(client.tokens(), "id", "name", "role", "used_at", "expires_at", "revoked_at")
    else:
        versions = [version.json for version in client.versions(options.dataset)]
        print_table(versions, "number", "num_samples", "created_at", "id", "message")


def _show(client: Client, options: argparse.Namespace) -> None:
    for find in (client.dataset, lambda name: client.version(name).json, client.run, client.table):
        try:
            print(json.dumps(find(options.name), indent=2, ensure_ascii=False))
            return
        except WindrowError as error:
            if error.code not in ("NOT_FOUND", "INVALID_REQUEST", "MALFORMED_REQUEST"):
                raise
    raise ValueError(f"There is no dataset, version, run or table '{options.name}'. See: windrow list")
