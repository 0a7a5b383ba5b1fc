"""Run a command, and write what it used: ``python speed_launcher.py USAGE.json SECONDS COMMAND...``.

A process inherits its parent's peak of memory, so the parent must be this small one and not the benchmark.
"""

import json
import os
import signal
import sys
import time


def main(usage_file: str, limit: str, *command: str) -> None:
    start = time.perf_counter()
    child = os.posix_spawnp(command[0], command, os.environ)
    for stop in (signal.SIGALRM, signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, float(limit))
    _, status, used = os.wait4(child, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    wall = time.perf_counter() - start
    usage = {
        "wall": wall,
        "cpu": used.ru_utime + used.ru_stime,
        "megabytes": used.ru_maxrss / 1e6 * (1 if sys.platform == "darwin" else 1024),
        "stopped": 0 < float(limit) <= wall,
    }
    with open(usage_file, "w") as file:  # noqa: PTH123 (pathlib would add to the peak)
        json.dump(usage, file)
    sys.exit(bool(status) and not usage["stopped"])


if __name__ == "__main__":
    main(*sys.argv[1:])
