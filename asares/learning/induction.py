"""From examples to rules: the step that all the symbolic methods share."""

import numpy as np
import polars as pl

from asares.language.background import Background
from asares.language.chains import find_chains
from asares.language.clause import Rule
from asares.language.relation import Relation
from asares.learning.search import COUNTER_EXAMPLE, learn_rules
from asares.learning.task import PAIR, PLACE, Task, locate

NONE = "none"  # the label of a counter-example


def induce(task: Task, examples: pl.DataFrame, relation: Relation, seed: int) -> list[Rule]:
    """Rules for examples with the columns sentence, id1, id2, label and weight, in this relation's language."""
    examples = examples.sort(*PLACE, "label")
    names = sorted(set(examples["label"]) - {NONE})
    numbers = {name: number for number, name in enumerate(names)}
    labels = examples["label"].replace_strict(numbers, default=COUNTER_EXAMPLE, return_dtype=pl.Int32).to_numpy()
    weights = examples["weight"].cast(pl.Float64).to_numpy()

    # The occurrences of one pair are not independent: a rule has to hold for several pairs.
    pair = pl.struct("label", *PAIR)
    groups = (
        None
        if task.given is not None
        else examples.select(pair.rank("dense").cast(pl.Int32) - 1).to_series().to_numpy()
    )

    sentences, rows = np.unique(examples["sentence"].to_numpy(), return_inverse=True)
    background = Background(task.corpus.take(sentences), relation, task.lexicon)
    candidates = locate(background.corpus, rows.astype(np.int32), examples)
    chains = find_chains(background, candidates, (labels != COUNTER_EXAMPLE) * weights / weights.mean())
    return [
        Rule(chains.clause(names[found.label], found.features), found.positives, found.negatives, found.confidence)
        for found in learn_rules(chains.covers, labels, relation.limits, weights, seed, chains.anchors, groups)
    ]
