"""Cross-validation of the learners of concepts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from asares.errors import AsaresError, InputError
from asares.forms.classifying import MIN_CONFIDENCE, classify
from asares.forms.form import Form
from asares.forms.learners.model import Examples, Learner
from asares.forms.spaces import Rows
from asares.forms.table import NO_CONCEPT, FormTable, parent

UNCLASSIFIED = "?"


def without_trivial(forms: Sequence[Form], concepts: Sequence[str]) -> list[str]:
    """The labels, less those of the forms for which a more general form has the same concept."""
    alike = defaultdict(list)
    for form, concept in zip(forms, concepts, strict=True):
        alike[form.verb, concept].append(form)
    return [
        "" if not concept or any(other.generalises(form) for other in alike[form.verb, concept]) else concept
        for form, concept in zip(forms, concepts, strict=True)
    ]


def column_folds(table: FormTable, examples: Examples, column: str) -> Rows:
    """The folds that a column of the table names."""
    names = table.column(column).gather(examples.rows)
    if (names == "").any():
        line = table.lines[examples.rows[(names == "").arg_true()[0]]]
        raise InputError(f"this labelled form has no fold in the column {column}. Fill it in.", table.path, line)
    return np.unique(names.to_list(), return_inverse=True)[1]


def cross_validate(learner: Learner, examples: Examples, folds: Rows) -> pl.DataFrame:
    """row, predicted, concept: each labelled form's concept by a model that learned from the other folds."""
    labels = np.zeros_like(examples.labels)
    for tested in _each(folds):
        labels[tested] = learner(examples.where(~tested)).guess(examples.rows[tested]).labels
    names = pl.Series([*examples.concepts, UNCLASSIFIED])
    return pl.DataFrame({"row": examples.rows, "predicted": names[labels], "concept": names[examples.labels]})


def accuracy(predictions: pl.DataFrame, upper_level: bool = False) -> float:
    pairs = predictions.select("predicted", "concept").rows()
    return sum(parent(one) == parent(other) if upper_level else one == other for one, other in pairs) / len(pairs)


def concept_scores(predictions: pl.DataFrame) -> pl.DataFrame:
    """concept, forms, precision, recall"""
    right = (pl.col("concept") == pl.col("predicted")).mean()
    precisions = predictions.group_by(pl.col("predicted").alias("name")).agg(precision=right)
    recalls = predictions.group_by("concept").agg(forms=pl.len(), recall=right)
    scores = recalls.join(precisions, left_on="concept", right_on="name", how="left").fill_null(0)
    return scores.select("concept", "forms", "precision", "recall").sort("concept")


@dataclass(frozen=True)
class Abstention:
    """What `classify` does with the forms of a fold, when some concepts have no labelled form at all."""

    hidden_unlabelled: float  # of the forms of hidden concepts; ideally 1
    known_right: float  # of the forms of the other concepts
    known_wrong: float


def measure_abstention(
    learner: Learner, examples: Examples, folds: Rows, min_confidence: float = MIN_CONFIDENCE
) -> Abstention:
    """Each fold also hides its share of the concepts, so every concept is hidden once."""
    concepts, tests = np.array(examples.concepts)[examples.labels], _each(folds)
    if len(set(examples.concepts) - {NO_CONCEPT}) < 4:
        raise AsaresError("hiding concepts needs at least four of them. Label more, or leave out --hide-concepts.")
    foreign, right, wrong = [], [], []
    for number, tested in enumerate(tests):
        hidden = (examples.labels % len(tests) == number) & (concepts != NO_CONCEPT)
        given = np.full(len(examples.space.forms), "", dtype=object)
        given[examples.rows] = np.where(hidden | tested, "", concepts)
        labels = classify(examples.space, given.tolist(), learner, min_confidence).labels
        predicted, known = labels["predicted"].to_numpy()[examples.rows], tested & ~hidden & (concepts != NO_CONCEPT)
        foreign += list(predicted[hidden] == "")
        right += list((predicted == concepts)[known])
        wrong += list(((predicted != concepts) & (predicted != ""))[known])
    return Abstention(*(float(np.mean(outcomes)) for outcomes in (foreign, right, wrong)))


def _each(folds: Rows) -> list[np.ndarray]:
    if len(np.unique(folds)) < 2:
        raise AsaresError("cross-validation needs labelled forms in at least two folds. Label more forms.")
    return [folds == fold for fold in np.unique(folds)]
