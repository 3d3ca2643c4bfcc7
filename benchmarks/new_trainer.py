"""A trainer as a user starts one: a new process, which imports PyTorch before it asks for data."""

import importlib
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor


def in_new_trainer(train: Callable[..., list[float]], *arguments: object) -> list[float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), importlib.import_module, ("torch",)) as trainer:
        return trainer.submit(train, *arguments).result()
