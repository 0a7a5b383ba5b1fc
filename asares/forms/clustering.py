"""Proposing concepts: groups of forms that are alike."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl
from scipy.cluster import hierarchy
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import squareform

from asares.errors import AsaresError
from asares.forms.form import VERB
from asares.forms.spaces import Floats, Rows, Space
from asares.forms.vectors import form_vectors

_LINKED = 4000  # forms, from the top of the table; each later one joins the nearest cluster
_SHOWN = 5


def cluster(space: Space, count: int = 20, method: str = "linkage", seed: int = 0) -> Rows:
    """Each form's cluster, numbered from 1 by falling size."""
    if method.lower() not in METHODS:
        raise AsaresError(f"there is no clustering method {method!r}. Choose from {', '.join(METHODS)}.")
    if count > (distinct := min(len(set(space.forms)), _LINKED)):
        raise AsaresError(f"these forms allow at most {distinct} clusters. Ask for fewer with --clusters.")
    found = METHODS[method.lower()](space, count, seed) if count > 1 else np.zeros(len(space.forms), dtype=np.intp)
    return np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found] + 1


def average_linkage(space: Space, count: int, seed: int) -> Rows:
    """By the cosine of the forms' vectors less their mean, so that what all forms share brings none together."""
    top = np.arange(min(len(space.forms), _LINKED))
    products = form_vectors(space).similarities(top, top)
    means = products.mean(axis=0)
    products -= means
    products -= (means - means.mean())[:, None]
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    products /= lengths
    products /= lengths[:, None]
    tree = hierarchy.linkage(np.maximum(1 - squareform(products, checks=False), 0).round(9), "average")
    # Ranking the merges gives exactly `count` clusters, even where some are equally far apart.
    found: Rows = hierarchy.fcluster(tree, count, "maxclust_monocrit", monocrit=np.arange(len(tree), dtype=float)) - 1
    later: Rows = _closeness(space, found)[len(top) :].argmax(axis=1)
    return np.concatenate([found, later])


def k_means(space: Space, count: int, seed: int) -> Rows:
    """As in the paper. On nominal attributes a centre is its cluster's commonest value of each."""
    nominal, rows = space.nominal, np.arange(len(space.forms))
    distinct = np.array(sorted({form: row for row, form in enumerate(space.forms)}.values()))
    centres = nominal.codes[np.random.default_rng(seed).choice(distinct, count, replace=False)]
    found = np.full(len(rows), -1)
    for _ in range(100):
        nearest = np.array([(nominal.codes != centre).sum(axis=1) for centre in centres]).argmin(axis=0)
        if (nearest == found).all():
            break
        found = np.unique(nearest, return_inverse=True)[1]
        counts = nominal.counts(rows, found, found.max() + 1)
        centres = np.array([values.argmax(axis=0) for values in np.split(counts, nominal.starts[1:])]).T
    return found


METHODS: dict[str, Callable[[Space, int, int], Rows]] = {"linkage": average_linkage, "kmeans": k_means}


def describe_clusters(space: Space, clusters: Rows) -> pl.DataFrame:
    """cluster, size, forms, senses: the most central forms, each verb's best first, and the verb senses that best tell
    the cluster from the others."""
    closeness = _closeness(space, clusters - 1)[np.arange(len(clusters)), clusters - 1]
    members = space.words.filter(slot=VERB).with_columns(
        cluster=clusters, closeness=closeness.round(9), text=pl.Series(map(str, space.forms))
    )
    forms = (
        members.sort("closeness", descending=True, maintain_order=True)
        .sort(pl.int_range(pl.len()).over("cluster", "word"), maintain_order=True)
        .group_by("cluster")
        .agg(size=pl.len(), forms=pl.col("text").head(_SHOWN))
    )
    weights = members.join(space.meanings, on=["lemma", "pos"]).group_by("cluster", "value").agg(pl.col("share").sum())
    telling = (pl.col("share") ** 2 / pl.col("share").sum().over("value")).round(9)  # common here, and rare elsewhere
    senses = weights.sort(-telling, "value").group_by("cluster").agg(senses=pl.col("value").head(_SHOWN))
    return forms.join(senses, on="cluster", how="left").with_columns(pl.col("senses").fill_null([])).sort("cluster")


def clustering_error(clusters: Rows, concepts: Sequence[str]) -> float:
    """The share of labelled forms outside their concept's cluster, when the two are paired in the best way."""
    names = np.array(concepts)
    labels = np.unique(names[names != ""], return_inverse=True)[1]
    overlaps = np.zeros((clusters.max() + 1, labels.max() + 1))
    np.add.at(overlaps, (clusters[names != ""], labels), 1)
    return float(1 - overlaps[linear_sum_assignment(overlaps, maximize=True)].sum() / len(labels))


def _closeness(space: Space, clusters: Rows) -> Floats:
    """form × cluster: the mean similarity to its members, less that of any form. ``clusters`` is of the top forms."""
    membership = np.eye(clusters.max() + 1)[clusters]
    weights = membership / membership.sum(axis=0)
    means = form_vectors(space).weighted_similarities(np.arange(len(space.forms)), np.arange(len(clusters)), weights)
    centred: Floats = means - means.mean(axis=0)
    return centred
