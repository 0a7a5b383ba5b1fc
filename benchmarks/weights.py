"""Fit the weights of the qualia evidence, on books that no figure is measured on.

    python -m benchmarks.weights

The labels are people's pairs from ConceptNet and JeuxDeMots. grammars/relations/qualia.rel holds the result, rounded.
"""

import polars as pl
from sklearn.linear_model import LogisticRegression

import asares
from asares.evaluation.gold import judge_by_known, read_gold
from asares.learning.run import EVIDENCE_PREFIX
from asares.learning.task import PAIR
from benchmarks.datasets import find

PEOPLE = {"en": "qualia/en-conceptnet.pairs.tsv", "fr": "qualia/fr-jeuxdemots.pairs.tsv"}
TRAINING_BOOKS = (
    *("en-automobile-handbook", "en-boston-cookbook", "en-boy-mechanic-1", "en-carpentry-woodwork"),
    *("en-farm-engines", "en-mechanics-household", "en-storage-battery", "fr-crafts"),
)


def main() -> None:
    tables = []
    for book in TRAINING_BOOKS:
        corpus, people = find(f"corpora/{book}.conllu.gz"), find(PEOPLE[book[:2]])
        if not (corpus and people):
            print(f"Skipped {book}: its data is absent.")
            return
        run = asares.learn(corpus)
        tables.append(judge_by_known(run.pairs, read_gold(people).rows).join(run.pairs.drop("label"), on=PAIR))
    # People are never asked whether a saw is for sawing, so such pairs would all count as false.
    table = pl.concat(tables).filter(pl.col("arg1") != pl.col("arg2"))
    weights = run.relation.evidence
    pieces = table.select(pl.col(EVIDENCE_PREFIX + name) / weight for name, weight in weights.items())
    model = LogisticRegression(C=100, max_iter=1000).fit(pieces.to_numpy(), table["label"].to_numpy())
    print("evidence:", ", ".join(f"{name} {weight:.2g}" for name, weight in zip(weights, model.coef_[0], strict=True)))


if __name__ == "__main__":
    main()
