"""The paper's experiments on verb forms: each learner in each space, and clustering with and without prints."""

from pathlib import Path

import numpy as np
import polars as pl

from asares.forms import evaluation
from asares.forms.clustering import cluster, clustering_error
from asares.forms.learners.model import Examples
from asares.forms.learners.registry import DEFAULT_LEARNER, LEARNERS, find_learner
from asares.forms.spaces import SPACES, Space
from asares.forms.table import FormTable, read_forms
from asares.lexicon.lexicon import Lexicon
from asares.lexicon.loading import load_lexicon
from benchmarks.datasets import find
from benchmarks.markdown import print_head, print_row

FORMS = "forms/business.tsv"
FOLD_COLUMNS = {"fold": "ordinary folds", "verb_fold": "unseen verbs"}
CLUSTERS, SEEDS = 20, 10


def main() -> None:
    path, lexicon = find(FORMS), load_lexicon("en")
    if not path or not lexicon:
        print(f"Skipped the experiments on forms: they need WordNet, and {FORMS} in the folder ASARES_DATA.")
        return
    table = read_forms(path)
    spaces = [Examples.of(Space(name, table.forms, lexicon), table.concepts) for name in SPACES]
    for column, meaning in FOLD_COLUMNS.items():
        print(f"\n## Accuracy on {meaning}, %\n")
        print_learners(table, spaces, column, find("forms/weka/predictions.tsv.gz"))
    print("\n## The default learner with and without the pooled arguments of each verb, %\n")
    print_pooling(table, lexicon)
    print(f"\n## Error of {CLUSTERS} clusters, %\n")
    print_clusterings(table, spaces)
    print("\n## The default learner with a fifth of the concepts hidden from training, %\n")
    print_abstention(table, spaces[-1])


def print_learners(table: FormTable, spaces: list[Examples], column: str, weka_file: Path | None) -> None:
    weka = pl.read_csv(weka_file, separator="\t").filter(folds=column) if weka_file else None
    print_head("Learner", *SPACES, "Weka: synt-lex", "Weka: synt-lex-sem", "Least agreement")
    for name in LEARNERS:
        ours, theirs, agreements = [], [], []
        for examples in spaces:
            folds = evaluation.column_folds(table, examples, column)
            found = evaluation.cross_validate(find_learner(name), examples, folds)
            ours.append(evaluation.accuracy(found))
            if weka is not None and len(stored := weka.filter(learner=name, space=examples.space.name).sort("row")):
                theirs.append((stored["predicted"] == found["concept"]).mean())
                agreements.append((stored["predicted"] == found["predicted"]).mean())
        print_row(name, *ours, *([*theirs, min(agreements)] if theirs else ["-"] * 3))


def print_pooling(table: FormTable, lexicon: Lexicon) -> None:
    """Pooling reads the test rows, though not their labels. Without it, each test form is judged alone."""
    print_head("A verb's arguments", *FOLD_COLUMNS.values())
    learner = find_learner(DEFAULT_LEARNER)
    for title, pooled in (("pooled over all rows", True), ("not pooled", False)):
        examples = Examples.of(Space("rich", table.forms, lexicon, pooled), table.concepts)
        folds = (evaluation.column_folds(table, examples, column) for column in FOLD_COLUMNS)
        print_row(title, *(evaluation.accuracy(evaluation.cross_validate(learner, examples, each)) for each in folds))


def print_clusterings(table: FormTable, spaces: list[Examples]) -> None:
    print_head("Method", *SPACES)
    for title, method, seeds in ((f"k-means, mean of {SEEDS} seeds", "kmeans", SEEDS), ("linkage", "linkage", 1)):
        runs = ([cluster(examples.space, CLUSTERS, method, seed) for seed in range(seeds)] for examples in spaces)
        print_row(title, *(np.mean([clustering_error(found, table.concepts) for found in run]) for run in runs))


def print_abstention(table: FormTable, examples: Examples) -> None:
    print_head("Folds", "Hidden concepts: left unlabelled", "Known concepts: right", "Known concepts: wrong")
    for column, meaning in FOLD_COLUMNS.items():
        folds = evaluation.column_folds(table, examples, column)
        print_row(
            meaning, *vars(evaluation.measure_abstention(find_learner(DEFAULT_LEARNER), examples, folds)).values()
        )


if __name__ == "__main__":
    main()
