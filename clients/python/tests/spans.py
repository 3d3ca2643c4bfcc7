"""Compares steps that came in one response with those that came one by one."""

import numpy as np
import torch


def plain(value):
    """A batch as values that `==` can compare, with the types and shapes of its arrays."""
    if torch.is_tensor(value) or isinstance(value, np.ndarray):
        return str(value.dtype), tuple(value.shape), np.asarray(value).tobytes()
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


def assert_spans_match(loader, steps):
    reader = loader._reader

    def described(step):
        return step.epoch, step.position, plain(reader.transform(step).batch)

    singles = [described(reader.fetch(step, 0)) for step in range(steps)]
    for first in range(steps):
        span = reader.fetch_span(first, min(5, steps - first), 0)
        assert [described(step) for step in span.steps] == singles[first : first + 5]
