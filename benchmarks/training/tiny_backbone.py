"""Runs a trainer's module with one small convolution in place of ACT's ResNet. Usage: MODULE FLAGS...

It prints when the trainer asks for each batch, and when it has it.
"""

import importlib
import sys
import time
from collections.abc import Iterator
from typing import Any

import torch
import torchvision


class Tiny(torch.nn.Module):
    """Has the two parts of a ResNet that ACT looks for."""

    def __init__(self, **_options: object) -> None:
        super().__init__()
        self.layer4 = torch.nn.Conv2d(3, 8, kernel_size=4, stride=160)
        self.fc = torch.nn.Linear(8, 1)


def timed_next(batches: Iterator[Any]) -> Any:
    asked = time.perf_counter()
    batch = next(batches)
    print("batch", asked, time.perf_counter(), flush=True)
    return batch


if __name__ == "__main__":
    torchvision.models.resnet18 = Tiny
    # The trainer's own `data_s` also counts turning the pictures into floats and normalising them.
    vars(importlib.import_module("lerobot.scripts.lerobot_train"))["next"] = timed_next
    importlib.import_module(sys.argv.pop(1)).main()
