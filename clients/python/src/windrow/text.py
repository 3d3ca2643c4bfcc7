"""Prompts as constant parts of a sequence."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"')\]”’])\s+|(?<=[。！？])|\n\s*")  # noqa: RUF001


def text_parts(text: str, embed: Callable[[list[str]], Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Splits a prompt at sentence punctuation and line ends, and gives the sentences and their vectors as parts.

    `embed` takes the list of sentences and returns one vector for each.
    """
    sentences = [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]
    embedded = embed(sentences) if sentences else []
    vectors = [np.asarray(vector.tolist() if hasattr(vector, "tolist") else vector).tolist() for vector in embedded]
    if len(vectors) != len(sentences):
        raise ValueError(f"embed gave {len(vectors)} vectors for {len(sentences)} sentences. Give one for each.")
    return {"value": sentences}, {"value": vectors}
