"""The user's transforms, their state, and the randomness that they see."""

import random
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from windrow._protocols import Transform, VersionLike
from windrow.errors import StateMismatchError

_STATE_FORMAT = 1


class Callbacks:
    """The `column_transforms` and the `adapter` of a loader or dataset, applied to one sample at a time."""

    def __init__(
        self, version: VersionLike, column_transforms: Mapping[str, Transform] | None, adapter: Transform | None
    ) -> None:
        self.column_transforms = dict(column_transforms or {})
        self.adapter = adapter
        self._version = version
        require_columns(version, "column_transforms", self.column_transforms)
        self._named: dict[str, Any] = {
            f"column_transforms[{name}]": each for name, each in self.column_transforms.items()
        }
        if adapter is not None:
            self._named["adapter"] = adapter
        for name, callback in self._named.items():
            if not callable(callback):
                raise TypeError(f"{name} is {callback!r}. Give something to call.")
            if hasattr(callback, "state_dict") != hasattr(callback, "load_state_dict"):
                raise TypeError(f"{name} has only one of state_dict and load_state_dict. Give it both, or neither.")

    @property
    def stateful(self) -> list[str]:
        return [name for name, callback in self._named.items() if _has_state(callback)]

    def __bool__(self) -> bool:
        return bool(self._named)

    def __call__(self, sample: dict[str, Any]) -> Any:
        for name, transform in self.column_transforms.items():
            sample[name] = transform(sample[name])
        return sample if self.adapter is None else self.adapter(sample)

    def state_dict(self) -> dict[str, Any]:
        """The callbacks' states, with the format and the version's fingerprint for `load_state_dict` to check."""
        states = {
            name: [each.state_dict()] if hasattr(each, "state_dict") else [] for name, each in self._named.items()
        }
        return {"format": _STATE_FORMAT, "fingerprint": self._version.fingerprint, "callbacks": states}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Checks the format, the fingerprint and the set of callbacks before it loads any state."""
        if state.get("format") != _STATE_FORMAT:
            raise StateMismatchError(
                f"The state has format {state.get('format')}, and this client reads {_STATE_FORMAT}."
            )
        if state["fingerprint"] != self._version.fingerprint:
            raise StateMismatchError(
                f"The state has fingerprint {state['fingerprint'][:12]}, and {self._version.reference} has"
                f" {self._version.fingerprint[:12]}. Open the version that it was saved on."
            )
        saved = {name: bool(each) for name, each in state["callbacks"].items()}
        given = {name: hasattr(each, "state_dict") for name, each in self._named.items()}
        if saved != given:
            raise StateMismatchError(
                f"The state was saved with {_describe(saved)}, and there is now {_describe(given)}. Give the same ones."
            )
        for name, states in state["callbacks"].items():
            if states:
                self._named[name].load_state_dict(states[0])


def _has_state(callback: Any) -> bool:
    """Every `nn.Module` has a `state_dict`, so an empty one, as a torchvision transform has, counts as no state."""
    if _torch() and isinstance(callback, _torch().nn.Module):
        return bool(callback.state_dict())
    return hasattr(callback, "state_dict")


def _torch() -> Any:
    """PyTorch if the program has imported it, and else None. No callback can be using it then."""
    return sys.modules.get("torch")


def _describe(callbacks: Mapping[str, bool]) -> str:
    return ", ".join(name + " (stateful)" * stateful for name, stateful in sorted(callbacks.items())) or "no callback"


def require_columns(version: VersionLike, argument: str, names: Iterable[str]) -> None:
    known = [column["name"] for column in version.columns]
    for name in names:
        if name not in known:
            raise ValueError(f"{argument} names '{name}', which is no column. Choose from {', '.join(known)}.")


def random_states() -> dict[str, Any]:
    """The states of the global random generators, in types that `torch.load` accepts by default."""
    name, key, *rest = np.random.get_state()  # noqa: NPY002
    return {
        "python": random.getstate(),
        "numpy": (name, np.asarray(key).tolist(), *rest),
        "torch": _torch() and _torch().get_rng_state(),
    }


def restore_random_states(states: Mapping[str, Any]) -> None:
    random.setstate(states["python"])
    np.random.set_state(states["numpy"])  # noqa: NPY002
    if states["torch"] is not None:
        _torch().set_rng_state(states["torch"].cpu())


def seed_everything(*parts: int) -> None:
    python, numpy, pytorch = np.random.SeedSequence([part % 2**64 for part in parts]).generate_state(3).tolist()
    random.seed(python)
    np.random.seed(numpy)  # noqa: NPY002
    if _torch():
        _torch().default_generator.manual_seed(pytorch)
