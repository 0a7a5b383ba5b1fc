"""Popper. ASARES_POPPER is the command that runs it."""

import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

from benchmarks.peers.theories import Theory
from benchmarks.speed_timing import Bench, Skipped

_GRACE = 60  # Popper combines its rules once more after its time is up


def command() -> list[object]:
    if not (words := shlex.split(os.environ.get("ASARES_POPPER", ""))):
        raise Skipped("ASARES_POPPER does not give the command that runs Popper")
    return [*words]


def learn(bench: Bench, task: Path) -> Theory:
    seconds = bench.popper_seconds
    timing = bench.once("popper", [*command(), task, "--noisy", "--timeout", seconds], seconds + _GRACE)
    log = (bench.folder / "popper.log").read_text(encoding="utf-8")
    return Theory(*best_hypothesis(log), replace(timing, stopped=timing.stopped or "TIMEOUT" in log), seconds)


def best_hypothesis(log: str) -> tuple[list[str], float | None]:
    """The clauses of the last hypothesis that Popper announced in full, and when it did."""
    announced = re.findall(r"^([\d.]+)s New best hypothesis:\n(.*?)\*{20}", log, re.M | re.S)
    if not announced:
        return [], None
    seconds, lines = announced[-1]
    return re.findall(r"^[\d.]+s (.*:-.*)$", lines, re.M), float(seconds)
