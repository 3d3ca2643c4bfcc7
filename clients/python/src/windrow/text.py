"""Turns a prompt into constant parts for the spec of a `sequences` dataset."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[.!?][\"')\]”’])\s+|(?<=[。！？])|\n\s*")  # noqa: RUF001


def text_parts(text: str, embed: Callable[[list[str]], Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Splits a prompt into sentences, and returns two parts: one with the sentences, one with their vectors.

    It splits at sentence punctuation and line ends. `embed` takes the sentences and returns a vector for each.
    """
    sentences = [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]
    embedded = embed(sentences) if sentences else []
    vectors = [np.asarray(vector.tolist() if hasattr(vector, "tolist") else vector).tolist() for vector in embedded]
    if len(vectors) != len(sentences):
        raise ValueError(f"embed gave {len(vectors)} vectors for {len(sentences)} sentences. Give one for each.")
    return {"value": sentences}, {"value": vectors}
