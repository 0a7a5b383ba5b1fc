"""Ask about pairs in the terminal, and keep each answer at once."""

import sys
from pathlib import Path

import polars as pl

from asares.learning.judgements import most_informative, read_judgements, record_judgement
from asares.learning.run import Run
from asares.learning.task import PAIR
from asares.report.page import relation_name
from asares.report.quotations import pair_occurrences
from asares.report.terminal import concordance_lines, printable

BATCH = 50  # questions whose sentences are found in one pass
LINES = 3
_LABELS = {"y": "1", "yes": "1", "1": "1", "n": "0", "no": "0", "0": "0", "s": None, "skip": None, "": None}
_PROMPT = "[y]es, [n]o, [s]kip, [u]ndo, [q]uit: "

Pair = tuple[str, str]


def review(run: Run, path: Path) -> None:
    """Read one answer a line from standard input, until it ends, the user quits or no pair is left."""
    history: list[tuple[Pair, str]] = []
    waiting: list[tuple[Pair, str]] = []
    print(f"Does the relation {printable(relation_name(run))} hold?")
    while waiting := waiting or _questions(run, read_judgements(path), [pair for pair, _ in history]):
        pair, question = waiting[0]
        print(f"\n{question}")
        answer = _answer()
        if answer in ("q", "quit"):
            return
        if answer in _LABELS:
            if label := _LABELS[answer]:
                record_judgement(path, *pair, label)
            history.append(waiting.pop(0))
        elif history:
            waiting.insert(0, history.pop())
            record_judgement(path, *waiting[0][0], None)
    print("\nNo pair is left.")


def _answer() -> str:
    while True:
        print(_PROMPT, end="", flush=True)
        try:
            line = sys.stdin.buffer.readline().decode("utf-8-sig", errors="replace")
        except KeyboardInterrupt:
            line = ""
        if not (line and sys.stdin.isatty()):
            print(printable(line.strip()))
        answer = line.strip().lower() if line else "quit"
        if answer in (*_LABELS, "u", "undo", "q", "quit"):
            return answer


def _questions(run: Run, judged: pl.DataFrame, asked: list[Pair]) -> list[tuple[Pair, str]]:
    seen = pl.DataFrame(asked, judged.select(PAIR).schema, orient="row")
    pairs = most_informative(run.pairs, judged).join(seen, on=PAIR, how="anti", maintain_order="left").head(BATCH)
    places = pair_occurrences(run, pairs, LINES)
    texts = [[printable(f"{first} – {second}")] for first, second in pairs.select(PAIR).rows()]
    for row, line in zip(places["pair"], concordance_lines(run.corpus, places), strict=True):
        texts[row].append(line)
    return [(pair, "\n    ".join(text)) for pair, text in zip(pairs.select(PAIR).rows(), texts, strict=True)]
