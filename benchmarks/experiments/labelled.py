"""Rules from examples that people labelled, scored on each set's test split."""

import time
from collections import Counter

import numpy as np
import polars as pl

import asares
from asares.evaluation.gold import read_gold
from asares.evaluation.labels import macro_f1, score_labels
from benchmarks.datasets import find
from benchmarks.markdown import print_head, print_row

_DRAWS = 200


def wet_lab() -> None:
    """Wet Lab Protocols: test F1, with 95% bootstrap intervals over the test examples."""
    print_head("Examples", "Label", "F1", "Clauses", "Seconds")
    for examples, labels in {"wlp-train": ["acts_on", "site", "using"], "wlp-train-3000": ["acts_on"]}.items():
        if outcome := _train_and_test("wlp", examples):
            clauses, seconds, samples = outcome
            for label in labels:
                scores = _with_interval([sample[label].f for sample in samples])
                print_row(examples, label, scores, clauses[label], f"{seconds:.1f}")


def semeval() -> None:
    """SemEval-2010 task 8: the official macro-F1, with a 95% bootstrap interval over the test examples."""
    print_head("Macro-F1", "Clauses", "Seconds")
    if outcome := _train_and_test("semeval", "semeval-train"):
        clauses, seconds, samples = outcome
        print_row(_with_interval([macro_f1(sample) for sample in samples]), clauses.total(), f"{seconds:.1f}")


def _train_and_test(name: str, examples: str) -> tuple[Counter[str], float, list[dict]] | None:
    """The clauses of each label, the time to learn them, and the scores on the test set and then on its resamples."""
    files = (
        f"{name}-train.conllu.gz",
        f"{examples}.examples.tsv",
        f"{name}-test.conllu.gz",
        f"{name}-test.examples.tsv",
    )
    train, labels, test, gold = paths = [find(f"relations/{file}") for file in files]
    if not all(paths):
        return None
    start, run = time.perf_counter(), asares.learn(train, examples=labels)
    seconds = time.perf_counter() - start
    rows = read_gold(gold).rows
    keys = rows.select("sent_id", "arg1", "arg2").schema
    matches = asares.apply(run, test, examples=gold).matches.with_columns(
        pl.col(name).cast(kind) for name, kind in keys.items()
    )
    draws = [rows.sample(fraction=1, with_replacement=True, seed=seed) for seed in range(_DRAWS)]
    return (
        Counter(rule.clause.label for rule in run.rules),
        seconds,
        [score_labels(matches, each) for each in (rows, *draws)],
    )


def _with_interval(values: list[float]) -> str:
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return f"{values[0]:.3f} ({low:.3f}–{high:.3f})"
