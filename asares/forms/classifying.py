"""Giving concepts to the forms that the user has not labelled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from asares.errors import AsaresError
from asares.forms.confidence import calibrate
from asares.forms.learners.model import Examples, Learner, Model
from asares.forms.spaces import Space
from asares.forms.table import LEVELS, NO_CONCEPT, parent

MIN_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Classification:
    model: Model
    # A row for each form of the space. ``predicted`` is the user's label, else the ``nearest`` concept if its
    # ``confidence`` is enough, else empty. The other two are null for a labelled form.
    labels: pl.DataFrame


def classify(
    space: Space, concepts: Sequence[str], learner: Learner, min_confidence: float = MIN_CONFIDENCE
) -> Classification:
    """``concepts`` is empty for an unlabelled form. One that is sure only of its upper level gets that alone."""
    parents = {parent(concept) for concept in concepts if LEVELS in concept}
    finest = ["" if concept in parents else concept for concept in concepts]
    if len(set(finest) - {""}) < 2:
        raise AsaresError(
            "learning needs forms of at least two concepts. Fill in the concept column for some rows; "
            f"write {NO_CONCEPT} for a form that expresses no concept."
        )
    model, labels = _judged(space, finest, learner, min_confidence)
    upper = [parent(concept) for concept in concepts]
    if parents and len(set(upper) - {""}) > 1:
        coarse = _judged(space, upper, learner, min_confidence)[1]
        only_coarse = (labels["predicted"] == "") & coarse["predicted"].is_in(parents)
        labels = pl.DataFrame(coarse[name].zip_with(only_coarse, labels[name]) for name in labels.columns)
    given = pl.Series(concepts)
    return Classification(
        model,
        labels.select(
            pl.when(given == "").then("predicted").otherwise(given),
            pl.when(given == "").then(pl.col("confidence", "nearest")),
        ),
    )


def for_review(cells: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """The table with the labels: first the new ones, least certain first; then the near misses; then the user's."""
    group = pl.when(pl.col("confidence").is_null()).then(2).when(pl.col("predicted") == "").then(1).otherwise(0)
    first = ["concept", *labels.columns, "form"]
    return (
        cells.with_columns(labels)
        .select(*first, *(pl.selectors.by_name(name) for name in cells.columns if name not in first))
        .sort(group, pl.when(group == 0).then("confidence").otherwise(-pl.col("confidence")), maintain_order=True)
    )


def _judged(space: Space, concepts: Sequence[str], learner: Learner, least: float) -> tuple[Model, pl.DataFrame]:
    calibrated = calibrate(learner, Examples.of(space, concepts))
    nearest, chances = calibrated.judge(np.arange(len(space.forms)))
    names_concept = pl.col("nearest") != NO_CONCEPT
    return calibrated.model, pl.DataFrame({"nearest": nearest, "confidence": chances.round(3)}).select(
        predicted=pl.when(names_concept, pl.col("confidence") >= least).then("nearest").otherwise(pl.lit("")),
        confidence=pl.col("confidence") * names_concept,
        nearest=pl.when(names_concept).then("nearest").otherwise(pl.lit("")),
    )
