"""The steps that change one column, each with its inverse. They work on rows of doubles, and change none in place."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from windrow.errors import TransformsError
from windrow.transforms import _rotations
from windrow.transforms._rotations import Rows

Anchor = Callable[[str], Rows]
"""Gives a stored column's raw values at the anchor row."""
Kept = NDArray[np.bool_]
"""Which dimensions an inverse can give back. The others were dropped by a `select`, and hold zeros."""
Content = Literal["values", "normalized", "padding"]


class Step(ABC):
    def __init__(self, fields: Mapping[str, Any], before: list[Content]) -> None:
        self.column: str = fields["column"]
        self.width = len(before)
        """The number of dimensions before the step."""
        self.after = list(before)
        """What each dimension holds after it."""

    @abstractmethod
    def forward(self, rows: Rows, anchor: Anchor) -> Rows: ...

    @abstractmethod
    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> tuple[Rows, Kept]: ...

    def _positions(self, dims: list[int]) -> NDArray[np.intp]:
        """Looking them up raises for a damaged file's positions now, and not while the robot moves."""
        return np.arange(self.width)[dims]

    def _is_whole(self, kept: Kept, what: str) -> bool:
        if kept.any() and not kept.all():
            raise TransformsError(
                f"'{self.column}' cannot be inverted, since a select dropped a part of {what}. Select all of its"
                " dimensions, or none."
            )
        return bool(kept[0])


class Select(Step):
    def __init__(self, fields: Mapping[str, Any], before: list[Content]) -> None:
        super().__init__(fields, before)
        self._dims = self._positions(fields["dims"])
        self.after = [before[dim] for dim in self._dims]

    def forward(self, rows: Rows, anchor: Anchor) -> Rows:
        return rows[:, self._dims]

    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> tuple[Rows, Kept]:
        wide, wide_kept = np.zeros((len(rows), self.width)), np.zeros(self.width, bool)
        wide[:, self._dims], wide_kept[self._dims] = rows, kept
        return wide, wide_kept


class Pad(Step):
    def __init__(self, fields: Mapping[str, Any], before: list[Content]) -> None:
        super().__init__(fields, before)
        self.after.extend("padding" for _ in range(fields["width"] - self.width))

    def forward(self, rows: Rows, anchor: Anchor) -> Rows:
        padded = np.zeros((len(rows), len(self.after)))
        padded[:, : self.width] = rows
        return padded

    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> tuple[Rows, Kept]:
        return rows[:, : self.width], kept[: self.width]


class Relative(Step):
    def __init__(self, fields: Mapping[str, Any], before: list[Content]) -> None:
        super().__init__(fields, before)
        self._to: str = fields["to"]
        self._dims, self._to_dims = self._positions(fields["dims"]), np.array(fields["to_dims"], np.intp)

    def forward(self, rows: Rows, anchor: Anchor) -> Rows:
        return rows - self._origin(anchor)

    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> tuple[Rows, Kept]:
        return rows + self._origin(anchor), kept

    def _origin(self, anchor: Anchor) -> Rows:
        origin = np.zeros(self.width)
        origin[self._dims] = anchor(self._to)[self._to_dims]
        return origin


class Normalize(Step):
    """Its arrays span all dimensions, and leave the others as they are. They have one row, or one for each offset."""

    def __init__(self, fields: Mapping[str, Any], before: list[Content]) -> None:
        super().__init__(fields, before)
        dims = self._positions(fields["dims"])
        for dim in dims:
            self.after[dim] = "padding" if before[dim] == "padding" else "normalized"
        names = {"mean_std": ("mean", "std"), "min_max": ("min", "max"), "quantile": ("q01", "q99")}[fields["method"]]
        first, second = (
            np.array([value or 0 for value in fields["statistics"][name]], np.float64).reshape(-1, len(dims))
            for name in names
        )
        if fields["method"] != "mean_std":
            first, second = (second + first) / 2, (second - first) / 2
        self._centre, self._spread = np.zeros((len(first), self.width)), np.ones((len(first), self.width))
        self._centre[:, dims], self._spread[:, dims] = first, second
        self._divisor = np.where(self._spread > 0, self._spread, np.inf)
        self._bound = None
        if fields.get("clip") is not None:
            self._bound = np.full(self.width, np.inf)
            self._bound[dims] = fields["clip"]

    def forward(self, rows: Rows, anchor: Anchor) -> Rows:
        scaled = (self._with_all_offsets(rows) - self._centre) / self._divisor
        return scaled if self._bound is None else np.maximum(np.minimum(scaled, self._bound), -self._bound)

    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> tuple[Rows, Kept]:
        return self._with_all_offsets(rows) * self._spread + self._centre, kept

    def _with_all_offsets(self, rows: Rows) -> Rows:
        if len(self._centre) not in (1, len(rows)):
            raise TransformsError(
                f"'{self.column}' has statistics for each of its {len(self._centre)} offsets, and {len(rows)} rows were"
                " given. Give one row for each offset."
            )
        return rows


class Rotation(Step):
    def __init__(self, fields: Mapping[str, Any], before: list[Content]) -> None:
        super().__init__(fields, before)
        self._from, self._to = fields["from"], fields["to"]
        self._first = int(self._positions(fields["dims"])[0])
        self._old = slice(self._first, self._first + _rotations.WIDTHS[self._from])
        self._new = slice(self._first, self._first + _rotations.WIDTHS[self._to])
        self.after[self._old] = ["values" for _ in range(_rotations.WIDTHS[self._to])]

    def forward(self, rows: Rows, anchor: Anchor) -> Rows:
        new = _rotations.write(_rotations.read(rows[:, self._old], self._from, self.column), self._to)
        return _spliced(rows, self._old, new)

    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> tuple[Rows, Kept]:
        old = np.zeros((len(rows), _rotations.WIDTHS[self._from]))
        if is_kept := self._is_whole(kept[self._new], "a rotation"):
            old = _rotations.write(_rotations.read(rows[:, self._new], self._to, self.column), self._from)
        return _spliced(rows, self._new, old), _spliced(kept, self._new, np.full(old.shape[1], is_kept))


class RelativePose(Step):
    def __init__(self, fields: Mapping[str, Any], before: list[Content]) -> None:
        super().__init__(fields, before)
        self._to, self._form = fields["to"], fields["format"]
        self._position = self._positions(fields["position"])
        self._rotation = self._positions(fields["rotation"]).reshape(_rotations.WIDTHS[self._form])

    def forward(self, rows: Rows, anchor: Anchor) -> Rows:
        origin, turn = self._pose(anchor)
        result = rows.copy()
        result[:, self._position] = (rows[:, self._position] - origin) @ _rotations.matrix(turn)
        result[:, self._rotation] = self._turned(rows, turn * (-1, -1, -1, 1))
        return result

    def backward(self, rows: Rows, kept: Kept, anchor: Anchor) -> tuple[Rows, Kept]:
        origin, turn = self._pose(anchor)
        result = rows.copy()
        if self._is_whole(kept[self._position], "a relative position"):
            result[:, self._position] = rows[:, self._position] @ _rotations.matrix(turn).T + origin
        if self._is_whole(kept[self._rotation], "a rotation"):
            result[:, self._rotation] = self._turned(rows, turn)
        return result, kept

    def _pose(self, anchor: Anchor) -> tuple[Rows, Rows]:
        values = anchor(self._to)
        return values[self._position], _rotations.read(values[None, self._rotation], self._form, self._to)[0]

    def _turned(self, rows: Rows, turn: Rows) -> Rows:
        rotations = _rotations.read(rows[:, self._rotation], self._form, self.column)
        return _rotations.write(_rotations.then(rotations, turn), self._form)


def _spliced(values: NDArray[Any], place: slice, replacement: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([values[..., : place.start], replacement, values[..., place.stop :]], axis=-1)


STEPS: dict[str, type[Step]] = {
    "select": Select,
    "relative": Relative,
    "relative_pose": RelativePose,
    "rotation": Rotation,
    "normalize": Normalize,
    "pad": Pad,
}
