"""The commands that undo imports, delete things and free space."""

import argparse
from typing import Any

from windrow._printing import counted, print_table
from windrow.client import Client


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    command = commands.add_parser("history", help="list a table's snapshots, and the import that made each")
    command.add_argument("table")
    command.set_defaults(run=_history)

    command = commands.add_parser("undo", help="take back a table's last import; pinned versions keep its rows")
    command.add_argument("table")
    command.set_defaults(run=lambda client, options: _print_restored(options.table, client.undo_import(options.table)))

    command = commands.add_parser("restore", help="give a table the rows of an earlier snapshot")
    command.add_argument("table")
    command.add_argument("snapshot", type=int, help="from: windrow history TABLE")
    command.set_defaults(run=_restore)

    command = commands.add_parser("reclaim", help="expire a table's old snapshots, and free the space that they take")
    command.add_argument("table")
    command.add_argument("--keep-days", type=float, default=7, help="keep those replaced this recently; by default 7")
    command.add_argument("--dry-run", action="store_true", help="only count the bytes")
    command.set_defaults(run=_reclaim)

    command = commands.add_parser("delete", help="delete a table, a dataset, a run or a checkpoint for good")
    command.add_argument("what", choices=["table", "dataset", "run", "checkpoint"])
    command.add_argument("name", help="its name or id; for a checkpoint, RUN/CHECKPOINT")
    command.set_defaults(run=_delete)

    command = commands.add_parser("storage", help="show where the server's bytes are")
    command.add_argument("--clear", choices=["cache", "uploads", "exports"], help="first delete these")
    command.set_defaults(run=_storage)


def _history(client: Client, options: argparse.Namespace) -> None:
    def describe(snapshot: dict[str, Any]) -> dict[str, Any]:
        made = snapshot["made_by"] or {"action": snapshot["kind"].lower(), "episodes": []}
        ranges = (sorted({each["first"], each["last"]}) for each in made["episodes"])
        return {
            **{name: made.get(name) for name in ("action", "rows", "author", "source")},
            "snapshot": snapshot["id"],
            "time": snapshot["time"],
            "episodes": ",".join("-".join(map(str, ends)) for ends in ranges) or None,
        }

    fields = ("snapshot", "time", "action", "rows", "episodes", "author", "source")
    print_table(map(describe, client.table_history(options.table)), *fields)


def _restore(client: Client, options: argparse.Namespace) -> None:
    _print_restored(options.table, client.restore_table(options.table, options.snapshot))


def _print_restored(table: str, result: dict[str, Any]) -> None:
    print(f"{table} now has {counted(result['rows'], 'row')}, in snapshot {result['snapshot']}.")


def _reclaim(client: Client, options: argparse.Namespace) -> None:
    freed = client.reclaim(options.table, options.keep_days, options.dry_run)
    print(f"{'Would free' if options.dry_run else 'Freed'} {freed:,} bytes of {options.table}.")


def _delete(client: Client, options: argparse.Namespace) -> None:
    if options.what == "checkpoint":
        run, slash, checkpoint = options.name.partition("/")
        if not slash:
            raise ValueError(f"'{options.name}' names no run. Write the two ids as RUN/CHECKPOINT.")
        client.delete_checkpoint(run, checkpoint)
    else:
        {"table": client.delete_table, "dataset": client.delete_dataset, "run": client.delete_run}[options.what](
            options.name
        )
    print(f"Deleted {options.what} {options.name}.")


def _storage(client: Client, options: argparse.Namespace) -> None:
    if options.clear:
        client.clear_storage(options.clear)
    totals = client.storage_totals()
    sizes = {f"table {each['table']}": each["bytes"] for each in totals.pop("tables")} | totals
    sizes["total"] = sum(sizes.values())
    print_table(({"part": part, "bytes": f"{size:,}"} for part, size in sizes.items()), "part", "bytes")
