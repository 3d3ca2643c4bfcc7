"""The body of a forked process that runs a trainer's script."""

import os
import runpy
import sys

import numpy as np
import torch


def run_script(command: list[str], variables: dict[str, str]) -> None:
    os.environ.update(variables)
    torch.set_num_threads(1)
    # Forks inherit one random state, which would hide a script that forgets to set its seed.
    torch.seed()
    np.random.seed()  # noqa: NPY002
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")
