"""Saves a loader's state in a checkpoint on the server, and reads it back."""

import base64
from collections.abc import Mapping
from typing import Any

from windrow import _state_bytes
from windrow._frameworks import Framework
from windrow._http import path
from windrow._protocols import ClientLike
from windrow.errors import WindrowError

Json = dict[str, Any]

_FORK_NAME = "before a change of batch size"


def save(
    client: ClientLike, state: Mapping[str, Any], framework: Framework, name: str | None, key: str | None = None
) -> Json:
    stored = base64.b64encode(_state_bytes.encode(state, framework)).decode()
    body = {"step": state["step"], "name": name, "state": stored}
    return dict(client.transport.create(path("runs", state["run"], "checkpoints"), body, key))


def save_for_fork(client: ClientLike, state: Mapping[str, Any], framework: Framework) -> Json:
    """Saves the checkpoint that a run with a new batch size starts from.

    All ranks get the same checkpoint, and so does a retry after a crash. It holds the first caller's state.
    """
    try:
        return save(client, state, framework, _FORK_NAME, f"fork-{state['run']}-{state['step']}")
    except WindrowError as error:
        # Another rank used this key first with other bytes, which happens when its callbacks' states differ.
        if error.code == "CONFLICT":
            for checkpoint in client.checkpoints(state["run"]):
                if (checkpoint["name"], checkpoint["step"]) == (_FORK_NAME, state["step"]):
                    return checkpoint
        raise


def find(client: ClientLike, run: str, checkpoint: str) -> Json | None:
    """Returns the checkpoint with this id, or the newest for `latest`. Returns None if there is none."""
    try:
        return dict(client.transport.get(path("runs", run, "checkpoints", checkpoint)))
    except WindrowError as error:
        if error.code != "NOT_FOUND":
            raise
        return None


def state_in(client: ClientLike, checkpoint: Json, framework: Framework) -> Json | None:
    """Returns the loader state in a checkpoint, or None if the checkpoint was not saved by a loader."""
    if checkpoint["name"] == _FORK_NAME and not checkpoint["state_bytes"]:
        # Older clients saved this checkpoint empty. The state is in another checkpoint at the same step.
        for other in client.checkpoints(checkpoint["run"]):
            if other["step"] == checkpoint["step"] and other["state_bytes"]:
                whole = client.transport.get(path("runs", other["run"], "checkpoints", other["id"]))
                return state_in(client, whole, framework)
    return _state_bytes.decode(base64.b64decode(checkpoint["state"] or ""), framework)
