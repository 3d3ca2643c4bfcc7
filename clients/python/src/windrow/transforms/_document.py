"""The transforms document of a version, as an object that applies it."""

import json
import os
import uuid
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from windrow.errors import TransformsError, WindrowWarning
from windrow.transforms._flows import Flow, Shape, flows_of
from windrow.transforms._rotations import Rows
from windrow.transforms._steps import Anchor, Content

_FORMAT = 1


class Transforms:
    """A version's steps with their fitted statistics. It needs no server.

    A mixture's has no steps of its own: each of its `parts` is a `Transforms`, whose results have the mixture's names.
    """

    FILE_NAME = "windrow_transforms.json"
    """The file that Windrow's launchers put into a checkpoint."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        written = document.get("format") if isinstance(document, Mapping) else None
        if type(written) is not int:
            raise TransformsError("This is no transforms document: it has no `format`. Save one from a version.")
        if written != _FORMAT:
            raise TransformsError(
                f"The transforms have format {written}, and this client reads {_FORMAT}. Upgrade windrow-client."
            )
        self.document = dict(document)
        try:
            self.fingerprint: str = document["fingerprint"]
            self.parts = {
                name: Transforms({"format": written, **part}) for name, part in document.get("parts", {}).items()
            }
            own = {"steps": [], "inputs": {}, "outputs": {}} if self.parts else document
            self.steps: list[Mapping[str, Any]] = list(own["steps"])
            self.images: dict[str, dict[str, Any]] = dict(own.get("images", {}))
            """Each camera's `crop`, `resize` and `shape`. `apply` does not change pictures."""
            self._rename: dict[str, str] = dict(own.get("rename", {}))
            self._inputs = {name: Shape.of(name, each) for name, each in own["inputs"].items()}
            self._flows = flows_of(self._inputs, self.steps)
            self._outputs = {name: Shape.of(name, each) for name, each in own["outputs"].items()}
            widths = {name: len(flow.contents) for name, flow in self._flows.items()}
            if widths != {name: shape.width for name, shape in self._outputs.items()}:
                raise ValueError("its steps do not give its outputs")
        except (LookupError, TypeError, ValueError, AttributeError) as fault:
            raise TransformsError(
                f"The transforms are damaged ({fault!r}). Save them again from the version."
            ) from fault
        self._own_names = {self._rename.get(name, name): name for name in self._flows}

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Transforms":
        """Reads a file that `save` wrote. For a checkpoint's folder, it reads the one such file in it."""
        file = Path(path)
        if file.is_dir():
            found = sorted(file.rglob(cls.FILE_NAME))
            if len(found) != 1:
                raise TransformsError(f"{file} has {len(found)} files named {cls.FILE_NAME}. Name one checkpoint.")
            file = found[0]
        try:
            return cls(json.loads(file.read_bytes()))
        except TransformsError as refusal:
            raise TransformsError(f"{file}: {refusal.detail}") from refusal
        except ValueError as fault:
            raise TransformsError(f"{file} is not whole JSON ({fault}). Copy or save it again.") from fault

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes one JSON file. A reader never sees half of it."""
        unfinished = Path(f"{os.fspath(path)}.{uuid.uuid4().hex}.part")
        try:
            unfinished.write_text(json.dumps(self.document, indent=1) + "\n")
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def __repr__(self) -> str:
        what = f"parts {list(self.parts)}" if self.parts else f"{len(self.steps)} steps"
        return f"Transforms({self.fingerprint[:12]}, {what})"

    @property
    def contents(self) -> dict[str, list[Content]]:
        """For each transformed column, whether each dimension holds `values`, is `normalized`, or is `padding`."""
        return {outer: self._flows[name].contents for outer, name in self._own_names.items()}

    def apply(self, values: Mapping[str, Any], anchor: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Turns raw values by column, shaped `(D,)` or `(T, D)`, into what the trainer saw.

        Steps for absent columns are passed over, and columns without steps are returned as they are. `anchor` is for
        the rare column that others are relative to, and whose own window lacks the offset 0.
        """
        self._require_one_robot()
        anchor_of = self._anchor(values if anchor is None else {**values, **anchor})
        complete = [flow for flow in self._flows.values() if self._is_given(flow, values)]
        result = dict(values)
        for flow in complete:
            for name in flow.sources:
                del result[name]
        if self._rename:
            result = {self._rename.get(name, name): value for name, value in result.items()}
        for flow in complete:
            rows, has_time = flow.forward(values, anchor_of)
            name = self._rename.get(flow.name, flow.name)
            shape = np.shape(values[flow.name]) if self._outputs[flow.name].is_scalar else None
            result[name] = _shaped(rows, has_time, shape).astype(np.float32)
            if flow.dim_mask is not None:
                result[f"{name}_dim_mask"] = flow.dim_mask.copy()
        return result

    def invert(self, column: str, output: Any, values: Mapping[str, Any] | None = None) -> NDArray[np.float64]:
        """Turns a policy's `output` for a column back into the robot's units. `values` are the raw ones at the anchor.

        The dimensions come in their stored order, without those that `select` dropped. After a `concat`, they are
        those of the joined columns, end to end.
        """
        self._require_one_robot()
        if column not in self._own_names:
            raise TransformsError(
                f"No step gives the column '{column}', so there is nothing to invert. Choose from {[*self._own_names]}."
            )
        name = self._own_names[column]
        served = self._outputs[name]
        rows, has_time = served.rows(output)
        raw = self._flows[name].backward(rows, np.ones(served.width, bool), self._anchor(values or {}))
        return _shaped(raw, has_time, np.shape(output) if served.is_scalar else None)

    def _require_one_robot(self) -> None:
        if self.parts:
            raise TransformsError(
                f"These are a mixture's transforms, and each robot has its own. Use one of `parts`: {[*self.parts]}."
            )

    def _is_given(self, flow: Flow, values: Mapping[str, Any]) -> bool:
        if values.keys() >= flow.sources:
            return True
        if not flow.sources.isdisjoint(values):
            absent = sorted(flow.sources.difference(values))
            warnings.warn(f"'{flow.name}' is not made, since it also joins {absent}.", WindrowWarning, stacklevel=3)
        return False

    def _anchor(self, values: Mapping[str, Any]) -> Anchor:
        def at_anchor(name: str) -> Rows:
            if name not in values:
                raise TransformsError(f"A step is relative to '{name}', which the values lack. Add it, untransformed.")
            return self._inputs[name].at_anchor(values[name])

        return at_anchor


def _shaped(rows: Rows, has_time: bool, scalar_shape: tuple[int, ...] | None) -> Rows:
    if scalar_shape is not None:
        return rows.reshape(scalar_shape)
    return rows if has_time else rows[0]
