"""Saves a loader's state in a checkpoint on the server, and reads it back."""

import base64
import io
from collections.abc import Mapping
from typing import Any

import torch

from windrow._http import path
from windrow._protocols import ClientLike
from windrow.errors import WindrowError

Json = dict[str, Any]

# The first bytes of every state that this client saves. A state without them is another program's, and is not read.
_STATE_MARK = b"windrow-loader\n"
_FORK_NAME = "before a change of batch size"


def save(client: ClientLike, state: Mapping[str, Any], name: str | None, key: str | None = None) -> Json:
    file = io.BytesIO()
    torch.save(dict(state), file)
    body = {"step": state["step"], "name": name, "state": base64.b64encode(_STATE_MARK + file.getvalue()).decode()}
    return dict(client.transport.create(path("runs", state["run"], "checkpoints"), body, key))


def save_for_fork(client: ClientLike, state: Mapping[str, Any]) -> Json:
    """Saves the checkpoint that a run with a new batch size starts from.

    All ranks get the same checkpoint, and so does a retry after a crash. It holds the first caller's state.
    """
    try:
        return save(client, state, _FORK_NAME, f"fork-{state['run']}-{state['step']}")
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


def state_in(client: ClientLike, checkpoint: Json) -> Json | None:
    """Returns the loader state in a checkpoint, or None if the checkpoint was not saved by a loader."""
    if checkpoint["name"] == _FORK_NAME and not checkpoint["state_bytes"]:
        # Older clients saved this checkpoint empty. The state is in another checkpoint at the same step.
        for other in client.checkpoints(checkpoint["run"]):
            if other["step"] == checkpoint["step"] and other["state_bytes"]:
                return state_in(client, client.transport.get(path("runs", other["run"], "checkpoints", other["id"])))
    stored = base64.b64decode(checkpoint["state"] or "")
    if not stored.startswith(_STATE_MARK):
        return None
    return dict(torch.load(io.BytesIO(stored.removeprefix(_STATE_MARK)), map_location="cpu", weights_only=True))
