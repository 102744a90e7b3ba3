"""Running a program and measuring it, with its worker processes."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

PROVENA = Path(sys.executable).with_name("provena")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    """Of the largest process."""


def measure(*command, cwd=None):
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed.")
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
