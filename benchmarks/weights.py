"""Fit the weights of the qualia evidence, on other books than those that measure them.

    python -m benchmarks.weights

The labels are the model-labelled pairs of corpora/qualia/development. grammars/relations/qualia.rel holds the result.
"""

import polars as pl
from sklearn.linear_model import LogisticRegression

import asares
from asares.evaluation.gold import read_gold
from asares.learning.run import EVIDENCE_PREFIX
from asares.learning.task import PAIR
from asares.resources import bundled
from benchmarks.datasets import find


def main() -> None:
    tables = []
    for judged in sorted(bundled("corpora", "qualia", "development").glob("*.judged.tsv")):
        if not (corpus := find(f"corpora/{judged.name.partition('.')[0]}.conllu.gz")):
            return
        run = asares.learn(corpus, exclude=judged)
        tables.append(read_gold(judged).rows.select(*PAIR, "label").join(run.pairs.drop("label"), on=PAIR))
    table = pl.concat(tables)
    # The judged nouns are all artefacts, so they cannot show what being one is worth.
    weights = {name: weight for name, weight in run.relation.evidence.items() if name not in ("concrete", "habit")}
    pieces = table.select(pl.col(EVIDENCE_PREFIX + name) / weight for name, weight in weights.items())
    model = LogisticRegression(C=100, max_iter=1000).fit(pieces.to_numpy(), table["label"].to_numpy())
    print("evidence:", ", ".join(f"{name} {weight:.2g}" for name, weight in zip(weights, model.coef_[0], strict=True)))


if __name__ == "__main__":
    main()
