"""Forms as real vectors, for the linear learner and for clustering.

In the rich space a vector has these parts, each of unit length before it is weighted:

    senses        the verb's synsets, their hypernyms and their classes
    definitions   the words that name and define those synsets and the synsets linked to them
    nouns         the hypernyms of the nouns derived from the verb
    arguments     the form's slots, its values, and their hypernyms and classes
    collocations  the form's values and their hypernyms again, shared only with the forms of the same verb
    usage         the arguments of all the forms with this verb, labelled or not

A verb that no label covers is thus near the verbs that mean the same and are used in the same way.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import polars as pl
from scipy import sparse

from asares.forms.form import ANY, OBJECT, SUBJECT, VERB
from asares.forms.spaces import Floats, Rows, Space
from asares.lexicon.lexicon import Lexicon

_SYNTAX_WEIGHT = 2.0  # of each of the last three parts; the others weigh 1


@dataclass(frozen=True)
class Vectors:
    """A form's vector is its verb's part, which many forms share, followed by its own."""

    verb_parts: sparse.csr_array
    verb_of: Rows
    own_parts: sparse.csr_array

    def similarities(self, rows: Rows, others: Rows) -> Floats:
        """The inner products. A form's with itself is about 1."""
        verbs, verb_rows = np.unique(self.verb_of[rows], return_inverse=True)
        other_verbs, verb_columns = np.unique(self.verb_of[others], return_inverse=True)
        products: Floats = _products(self.verb_parts[verbs], self.verb_parts[other_verbs])[verb_rows][:, verb_columns]
        products += _products(self.own_parts[rows], self.own_parts[others])
        return products

    def weighted_similarities(self, rows: Rows, others: Rows, weights: Floats) -> Floats:
        """``similarities(rows, others) @ weights``, without the large matrix."""
        by_verb = np.zeros((self.verb_parts.shape[0], weights.shape[1]))
        np.add.at(by_verb, self.verb_of[others], weights)
        of_verbs = self.verb_parts @ (self.verb_parts.T @ by_verb)
        sums: Floats = of_verbs[self.verb_of[rows]] + self.own_parts[rows] @ (self.own_parts[others].T @ weights)
        return sums


@lru_cache(maxsize=1)  # every fold asks for the same
def form_vectors(space: Space) -> Vectors:
    verbs = space.words.filter(slot=VERB).with_columns(row=pl.col("word").rank("dense") - 1)
    verb_of = verbs["row"].to_numpy().astype(np.intp)
    verbs = verbs.select("row", "word", "lemma", "pos").unique("row").sort("row")
    features = _argument_features(space)
    arguments = _matrix(features, len(space.forms))
    # A verb that the lexicon lacks is like itself alone.
    senses = verbs.join(space.meanings, on=["lemma", "pos"], how="left").select(
        "row", feature=pl.coalesce("value", "word"), weight=pl.col("share").fill_null(1)
    )
    parts = [_matrix(senses, verbs.height)]
    if space.name != "rich":
        parts.append(sparse.eye_array(verbs.height))
        own_parts = arguments
    else:
        if space.lexicon and space.lexicon.has_wordnet:
            synsets = verbs.join(space.lexicon.senses(verbs.drop_nulls()), on=["lemma", "pos"])
            related = _related_features(synsets.select("row", "synset", "weight"), space.lexicon)
            parts += [_matrix(features, verbs.height, damped=True) for features in related]
        if space.pooled:
            membership = sparse.csr_array((np.ones(len(verb_of)), (verb_of, np.arange(len(verb_of)))))
            parts.append(_unit(membership @ arguments) * _SYNTAX_WEIGHT**0.5)
        # What tells "hold a share" from "hold a meeting" is the value, not that the slot is filled.
        named = features.filter(~pl.col("feature").str.contains(f" (?:{ANY})?$"))
        collocations = named.with_columns(feature=pl.struct("feature", verb=verb_of[named["row"].to_numpy()]))
        own_parts = (
            sparse.hstack([arguments, _matrix(collocations, len(space.forms))], format="csr") * _SYNTAX_WEIGHT**0.5
        )
    verb_parts = sparse.hstack(parts, format="csr")
    scale = sum(part.power(2).sum(axis=1).max() for part in (verb_parts, own_parts)) ** -0.5
    return Vectors(verb_parts * scale, verb_of, own_parts * scale)


def _argument_features(space: Space) -> pl.DataFrame:
    arguments = space.words.filter(pl.col("slot") != VERB).rename({"form": "row"})
    slot, word, value = pl.col("slot"), pl.col("word"), pl.col("value")
    names = [pl.format("{} {}", slot, word)]
    if space.name != "rich":
        return arguments.select("row", feature=names[0], weight=1.0)
    names += [pl.format("{} ", slot), pl.format(" {}", word)]
    meanings = space.meanings.with_columns(
        weight=pl.col("share") / pl.col("share").pow(2).sum().over("lemma", "pos").sqrt()
    )
    classed = arguments.join(meanings, on=["lemma", "pos"])
    role = pl.when(slot.is_in([SUBJECT, OBJECT])).then(slot).otherwise(pl.lit("other"))
    return pl.concat(
        [arguments.select("row", feature=name, weight=pl.lit(1.0, pl.Float64)) for name in names]
        + [classed.select("row", name.alias("feature"), "weight") for name in (value, pl.format("{}: {}", role, value))]
    )


def _related_features(senses: pl.DataFrame, lexicon: Lexicon) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The parts "definitions" and "nouns", from the verbs' weighted synsets."""
    weight = pl.col("weight")

    def follow(links: pl.DataFrame) -> pl.DataFrame:
        reached = senses.join(links, on="synset")
        return reached.select("row", synset="target", weight=weight / pl.len().over("row", "synset"))

    above = senses.join(lexicon.ancestors, on="synset").select(
        "row", synset="ancestor", weight=weight / 2.0 ** pl.col("distance").cast(pl.Float64)
    )
    near = pl.concat([above, follow(lexicon.links)])
    wording = pl.concat(
        table.filter(pl.col("synset").is_in(near["synset"].implode())).select("synset", "lemma").unique()
        for table in (lexicon.mentions, lexicon.english)
    )
    uses = lexicon.mentions.group_by("lemma", "pos").len().group_by("lemma").agg(pl.col("len").max())
    rarity = (lexicon.synsets.height / pl.col("len").fill_null(1)).log()
    definitions = near.join(wording.join(uses, on="lemma", how="left"), on="synset")
    nouns = follow(lexicon.links.filter(kind="derivation")).join(lexicon.ancestors, on="synset")
    return (
        definitions.select("row", feature="lemma", weight=weight * rarity),
        nouns.select("row", feature="ancestor", weight=weight),
    )


def _matrix(features: pl.DataFrame, height: int, damped: bool = False) -> sparse.csr_array:
    """Rows of unit length from (row, feature, weight). Sorting first makes the sums the same in every run."""
    cells = features.select("row", "weight", column=pl.col("feature").rank("dense") - 1).sort("row", "column", "weight")
    rows, weights, columns = (cells[name].to_numpy() for name in cells.columns)
    matrix = sparse.csr_array((weights, (rows, columns)), shape=(height, int(columns.max(initial=0)) + 1))
    return _unit(matrix.sqrt() if damped else matrix)


def _unit(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.power(2).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(lengths, 1e-12)) @ matrix)


def _products(left: sparse.csr_array, right: sparse.csr_array) -> Floats:
    """``left @ right.T``. The few columns that most rows share would fill a sparse product, so they go through BLAS."""
    pairs = np.bincount(left.indices, minlength=left.shape[1]) * np.bincount(right.indices, minlength=left.shape[1])
    crowded = pairs > left.shape[0] * right.shape[0] / 200
    products: Floats = left[:, crowded].toarray() @ right[:, crowded].toarray().T
    products += (left[:, ~crowded] @ right[:, ~crowded].T).toarray()
    return products
