"""Numbers for a version's tasks, such that row `task_index` of `meta.tasks` is an item's `task`."""

from functools import cached_property

from windrow.lerobot._parts import Part, shared_columns

# Stored task numbers that would leave more rows of `meta.tasks` unused than this are ids, and are replaced.
_MOST_UNUSED = 100_000


class Tasks:
    def __init__(self, parts: list[Part]) -> None:
        self._parts = parts
        self._served = shared_columns(parts)

    @cached_property
    def texts(self) -> list[str]:
        """The task texts, indexed by task number. An unused number gets a placeholder."""
        by_number = {number: text for text, number in self.renumbered.items()} or dict(self._pairs)
        return [by_number.get(number, f"(unused task {number})") for number in range(max(by_number, default=-1) + 1)]

    @cached_property
    def renumbered(self) -> dict[str, int]:
        """Maps each text to its number. Empty if the `task_index` that items carry can be used as it is.

        The stored numbers are kept if they match the texts one to one.
        """
        if "task_index" in self._served and not self._may_clash():
            return {}
        numbers = [number for number, _ in self._pairs]
        texts = list(dict.fromkeys(text for _, text in self._pairs))
        is_one_to_one = len(numbers) == len(set(numbers)) == len(texts)
        if is_one_to_one and all(0 <= number < len(numbers) + _MOST_UNUSED for number in numbers):
            return dict(zip(texts, numbers, strict=True))
        return {text: number for number, text in enumerate(texts)}

    def _may_clash(self) -> bool:
        """Two tasks can share a number if they come from different recordings, or an older version relabelled one."""
        first = self._parts[0]
        edits = first.version.spec.get("curation", {}).get("relabel", ())
        return bool(first.entry) or len(first.group_key) > 1 or any(edit["column"] == "task" for edit in edits)

    @cached_property
    def _pairs(self) -> list[tuple[int, str]]:
        """The stored numbers and texts that occur together, in order. A missing number is -1."""
        pairs = set()
        for part in self._parts if "task" in self._served else ():
            names = [name for name in ("task_index", "task") if name in self._served]
            rows = part.version.rows([part.inner(name) for name in names]).rename_columns(names)
            for row in rows.group_by(names).aggregate([]).to_pylist():
                pairs.add((-1 if row.get("task_index") is None else row["task_index"], row["task"]))
        return sorted(pairs, key=lambda pair: (pair[0], pair[1] or ""))
