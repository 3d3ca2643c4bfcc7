"""How each transformed column is made from stored ones, and the way back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from windrow.errors import TransformsError
from windrow.transforms._rotations import Rows
from windrow.transforms._steps import STEPS, Anchor, Content, Kept, Pad, Step


@dataclass(frozen=True)
class Shape:
    """A column's numbers. A scalar column has one number at each offset, and no axis for it."""

    name: str
    width: int
    offsets: list[int]
    is_scalar: bool

    @staticmethod
    def of(name: str, described: Mapping[str, Any]) -> "Shape":
        return Shape(name, len(described["names"]), list(described["offsets"]), described["scalar"])

    def rows(self, values: Any) -> tuple[Rows, bool]:
        """Returns the values as `(T, D)`, and whether they came with an axis for time."""
        try:
            array = np.asarray(values)
        except ValueError as uneven:
            raise TransformsError(f"'{self.name}' has rows of different lengths. Give each {self.width}.") from uneven
        if array.dtype.kind not in "biuf":
            raise TransformsError(f"'{self.name}' is {values!r:.80}. Give numbers.")
        if self.is_scalar and array.ndim < 2:
            return array.astype(np.float64).reshape(-1, 1), array.size != 1
        if array.ndim not in (1, 2) or array.shape[-1] != self.width:
            raise TransformsError(
                f"'{self.name}' has the shape {array.shape}. Give ({self.width},) for one row, or (T, {self.width})."
            )
        return array.astype(np.float64).reshape(-1, self.width), array.ndim == 2

    def at_anchor(self, values: Any) -> Rows:
        rows, has_time = self.rows(values)
        if has_time and len(rows) == len(self.offsets) and 0 in self.offsets:
            return np.asarray(rows[self.offsets.index(0)])
        if len(rows) == 1 and not (has_time and len(self.offsets) == 1):
            return np.asarray(rows[0])
        raise TransformsError(
            f"'{self.name}' has {len(rows)} rows and the offsets {self.offsets}, so its anchor row is not known. Give"
            f" that row alone, with the shape ({self.width},); `apply` takes it in `anchor`."
        )


@dataclass
class Flow:
    """A stored column, or a concat of other flows, with the steps that follow."""

    name: str
    stored: Shape | None
    parts: list["Flow"] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    @property
    def contents(self) -> list[Content]:
        if self.steps:
            return self.steps[-1].after
        if self.stored:
            return ["values" for _ in range(self.stored.width)]
        return [content for part in self.parts for content in part.contents]

    @cached_property
    def sources(self) -> frozenset[str]:
        return frozenset([self.name] if self.stored else (name for part in self.parts for name in part.sources))

    @cached_property
    def dim_mask(self) -> Kept | None:
        """None unless a `pad` went into the column."""
        if any(isinstance(step, Pad) for step in self.steps) or any(part.dim_mask is not None for part in self.parts):
            return np.array([content != "padding" for content in self.contents])
        return None

    def forward(self, values: Mapping[str, Any], anchor: Anchor) -> tuple[Rows, bool]:
        """Returns the rows, and whether they have an axis for time."""
        if self.stored:
            rows, has_time = self.stored.rows(values[self.name])
        else:
            made = {part.name: part.forward(values, anchor) for part in self.parts}
            counts = {name: len(rows) for name, (rows, _) in made.items()}
            if len(set(counts.values())) > 1:
                raise TransformsError(f"'{self.name}' joins columns with {counts} rows. Give each as many.")
            rows = np.concatenate([rows for rows, _ in made.values()], axis=1)
            has_time = any(has_time for _, has_time in made.values())
        for step in self.steps:
            rows = step.forward(rows, anchor)
        return rows, has_time

    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> Rows:
        """Returns the kept dimensions of the stored columns, end to end."""
        for step in reversed(self.steps):
            rows, kept = step.backward(rows, kept, anchor)
        if self.stored:
            return rows if kept.all() else rows[:, kept]
        cuts = np.cumsum([len(part.contents) for part in self.parts[:-1]], dtype=int)
        pieces = zip(self.parts, np.split(rows, cuts, axis=1), np.split(kept, cuts), strict=True)
        return np.concatenate([part.backward(some, its, anchor) for part, some, its in pieces], axis=1)


def flows_of(inputs: Mapping[str, Shape], steps: list[Mapping[str, Any]]) -> dict[str, Flow]:
    """The columns as the last step leaves them, by name."""
    flows: dict[str, Flow] = {}

    def taken(name: str) -> Flow:
        return flows.pop(name, None) or Flow(name, inputs[name])

    for fields in steps:
        if fields["op"] == "concat":
            flow = Flow(fields["into"], None, [taken(name) for name in fields["columns"]])
        else:
            flow = taken(fields["column"])
            flow.steps.append(STEPS[fields["op"]](fields, flow.contents))
        flows[flow.name] = flow
    return flows
