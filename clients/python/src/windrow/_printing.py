"""Tables and counts for a terminal."""

from collections.abc import Iterable
from typing import Any


def print_table(items: Iterable[dict[str, Any]], *fields: str) -> None:
    rows = [[field.upper() for field in fields], *([_cell(item[field]) for field in fields] for item in items)]
    widths = [max(len(row[i]) for row in rows) for i in range(len(fields))]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _cell(value: object) -> str:
    """Makes text from other users safe to print, so that it cannot move the cursor or recolour the terminal."""
    return "-" if value is None else "".join(each if each.isprintable() else " " for each in str(value))
