"""Timing whole processes."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from asares.errors import AsaresError
from asares.prolog.installation import swipl_environment
from benchmarks.datasets import find

ASARES = Path(sys.executable).with_name("asares")
ROOT = Path(__file__).resolve().parents[1]


class Skipped(Exception):
    """A comparison lacks its data or its peer."""


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    megabytes: float
    stopped: bool = False  # at its time limit
    stage: float | None = None  # the seconds of the compared step alone
    answer: object = None  # what that step found
    f1: float | None = None


@dataclass(frozen=True)
class Bench:
    """Everything that a comparison writes stays in ``folder``, also when it is interrupted."""

    folder: Path
    repeats: int = 3
    aleph_seconds: float = 0
    popper_seconds: float = 240

    def once(self, name: str, command: Sequence[object], limit: float = 0, cwd: Path = ROOT, stdin: str = "") -> Timing:
        """The command's output goes to NAME.out and NAME.log. A limit of 0 is none."""
        usage, out, errors = (self.folder / f"{name}.{kind}" for kind in ("json", "out", "log"))
        launcher = [sys.executable, "-I", "-S", Path(__file__).with_name("speed_launcher.py"), usage, limit]
        with out.open("wb") as stdout, errors.open("wb") as stderr:
            words = [*map(str, (*launcher, *command))]
            environment = swipl_environment()  # a peer may have an SWI-Prolog of its own
            done = subprocess.run(words, cwd=cwd, env=environment, input=stdin.encode(), stdout=stdout, stderr=stderr)
        if done.returncode:
            raise AsaresError(f"{name} failed. See {errors}.")
        return Timing(**json.loads(usage.read_bytes()))

    def asares(self, name: str, *arguments: object, stdin: str = "") -> Timing:
        return self._median(lambda: self.once(name, [ASARES, *arguments], stdin=stdin))

    def stage(self, name: str, *arguments: object) -> Timing:
        """One of the steps of speed_stages.py, in a process of its own."""

        def run() -> Timing:
            timing = self.once(name, [sys.executable, "-m", "benchmarks.speed_stages", name, *arguments])
            return replace(timing, **json.loads((self.folder / f"{name}.out").read_bytes()))

        return self._median(run)

    def _median(self, run: Callable[[], Timing]) -> Timing:
        timings = sorted((run() for _ in range(self.repeats)), key=lambda timing: timing.stage or timing.wall)
        return timings[len(timings) // 2]


def data(name: str) -> Path:
    if path := find(name):
        return path.resolve()
    raise Skipped(f"it needs {name} (see docs/data.md)")
