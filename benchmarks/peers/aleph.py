"""Aleph. ASARES_ALEPH is the path of its aleph_orig.pl."""

import os
import re
from pathlib import Path

from asares.prolog.installation import find_swipl
from benchmarks.peers.theories import Theory
from benchmarks.speed_timing import Bench, Skipped


def command() -> list[object]:
    aleph = Path(os.environ.get("ASARES_ALEPH", ""))
    if not aleph.is_file():
        raise Skipped("ASARES_ALEPH does not name Aleph's aleph_orig.pl")
    return [
        find_swipl().executable,
        "-f",
        "none",
        "--no-packs",
        Path(__file__).with_suffix(".pl"),
        "--",
        aleph.resolve(),
    ]


def learn(bench: Bench, task: Path) -> Theory:
    theory = bench.folder / "aleph.theory.pl"
    theory.write_text("")
    timing = bench.once("aleph", [*command(), theory], bench.aleph_seconds, cwd=task)
    found = re.findall(r"^% found after (\S+) s\n(.*?\.)$", theory.read_text(encoding="utf-8"), re.M | re.S)
    return Theory([clause for _, clause in found], float(found[-1][0]) if found else None, timing)
