"""`killed.py STEP SCRIPT ARGUMENTS...` runs a trainer, and sends it SIGKILL when it has taken that step's batch."""

import os
import runpy
import signal
import sys

from windrow.loader import Loader

last_step = int(sys.argv[1])
take = Loader.__next__


def take_or_die(loader):
    batch = take(loader)
    if loader.step > last_step:
        os.kill(os.getpid(), signal.SIGKILL)
    return batch


Loader.__next__ = take_or_die
sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
