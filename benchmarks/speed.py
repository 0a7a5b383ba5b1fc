"""Time asares beside other tools, and on larger and larger corpora. docs/benchmarks.md gives the method."""

import argparse
import os
import platform
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from asares.errors import AsaresError
from benchmarks import speed_book, speed_learning, speed_scale
from benchmarks.speed_table import Comparison
from benchmarks.speed_timing import ROOT, Bench, Skipped

# The slowest come last.
COMPARISONS: dict[str, tuple[str, Callable[[Bench], Comparison]]] = {
    "start": ("Starting up", speed_book.starting),
    "read": ("Reading a CoNLL-U book", speed_book.reading),
    "count": ("Counting and scoring all pairs", speed_book.counting),
    "apply": ("Applying a rule set", speed_book.applying),
    "book": ("Learning from a book", speed_book.learning),
    "books": ("Learning from thirteen books", speed_scale.thirteen_books),
    "workers": ("The sharded stages on two workers", speed_scale.two_workers),
    "large": ("Learning from twenty million words", speed_scale.twenty_million),
    "aleph-300": ("Aleph on wlp-train-300", partial(speed_learning.against_aleph, 300, 10, None)),
    "popper": ("Popper on wlp-train-3000", speed_learning.against_popper),
    "aleph-3000": ("Aleph on wlp-train-3000", partial(speed_learning.against_aleph, 3000, 1000, 0)),
}


def main(arguments: list[str]) -> int:
    """The status is 1 if a comparison failed to run. A missed target only shows in the results."""
    options, failed = _options(arguments), False
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in options.names or COMPARISONS:
        (title, compare), folder = COMPARISONS[name], options.out.resolve() / name
        folder.mkdir(parents=True, exist_ok=True)
        print(f"\n## {title}\n", flush=True)
        load = os.getloadavg()[0]
        try:
            result = compare(Bench(folder, options.repeats, options.aleph_seconds, options.popper_seconds))
        except Skipped as reason:
            print(f"Skipped: {reason}.")
        except AsaresError as error:
            print(f"FAILED: {error}")
            failed = True
        else:
            text = f"{result}\n- Load average before: {load:.1f}"
            (folder / "result.md").write_text(f"## {title}\n\n{text}\n", encoding="utf-8")
            print(text, flush=True)
    return int(failed)


def _options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(COMPARISONS)} (default: all)")
    add("--out", type=Path, default=ROOT / "build" / "bench", metavar="DIR", help="for logs, runs and results")
    add("--repeats", type=int, default=Bench.repeats, metavar="N", help="runs of which the median counts")
    add("--aleph-seconds", type=float, default=Bench.aleph_seconds, metavar="S", help="stop Aleph, and score it then")
    add("--popper-seconds", type=float, default=Bench.popper_seconds, metavar="S", help="Popper's time limit")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in COMPARISONS]:
        parser.error(f"there is no comparison {unknown[0]}. Choose from {', '.join(COMPARISONS)}.")
    if options.repeats < 1 or options.aleph_seconds < 0 or options.popper_seconds <= 0:
        parser.error("--repeats and the time limits must be positive.")
    return options


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("Interrupted. The logs, the finished results and Aleph's clauses so far are kept under --out.")
