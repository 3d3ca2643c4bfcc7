"""Callbacks that need no PyTorch, in a module of their own, so that spawned workers can import them."""

import random

import numpy as np


def jitter(value):
    return value + random.random() + np.random.random()  # noqa: NPY002


class RunningSum:
    def __init__(self):
        self.total = np.zeros(1)

    def __call__(self, sample):
        self.total = self.total + sample["x"]
        return {"total": self.total, "pair": (sample["x"], sample["x"][0] > 3), "word": np.str_("a")}

    def state_dict(self):
        return {"total": self.total}

    def load_state_dict(self, state):
        self.total = state["total"]
