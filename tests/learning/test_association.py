from collections import Counter
from math import log, log2, sqrt

import polars as pl
import pytest

import asares
from asares.learning.association import MEASURES, association
from asares.resources import bundled

# For the first pair a = 4, b = 2, c = 1 and d = 13.
COUNTS = pl.DataFrame({"arg1": ["saw", "saw", "axe", "axe"], "arg2": ["cut", "see"] * 2, "count": [4, 2, 1, 13]})
BY_HAND = {
    "mi3": log2(64 / 30),
    "mi": log2(4 / 30),
    "kulczynski": (4 / 6 + 4 / 5) / 2,
    "ochiai": 4 / sqrt(30),
    "yule": 50 / 54,
    "loglikelihood": 4 * log(4 / 1.5) + 2 * log(2 / 4.5) + log(1 / 3.5) + 13 * log(13 / 10.5),
    "simple-matching": 17 / 20,
    "phi2": 2500 / (6 * 5 * 15 * 14),
    "logdice": 14 + log2(8 / 11),
}


def scores(measure, counts=COUNTS):
    return counts.select(association(measure, pl.col("count"))).to_series()


@pytest.mark.parametrize("measure", MEASURES)
def test_each_measure_has_its_value(measure):
    assert scores(measure)[0] == pytest.approx(BY_HAND[measure])


@pytest.mark.parametrize("measure", MEASURES)
def test_empty_cells_and_large_counts_give_finite_scores(measure):
    large = COUNTS.with_columns((pl.col("count") * 300_000_000).cast(pl.UInt32))
    assert all(scores(measure, counts).is_finite().all() for counts in (COUNTS[:1], COUNTS[:2], COUNTS[::3], large))


def test_a_pair_that_is_rarer_than_chance_has_a_negative_likelihood():
    assert scores("loglikelihood").sign().to_list() == [1, -1, -1, 1]


def test_mi3_equals_plain_counting():
    run = asares.learn(bundled("corpora", "sample", "handbook-en.conllu.gz"), method="mi3")
    pairs, nouns, verbs = Counter(), Counter(), Counter()
    for sentence in run.corpus.parts[0].load().words.partition_by("sentence"):
        words = sentence.select("lemma", "upos").rows()
        pairs.update((noun, verb) for noun, one in words if one == "NOUN" for verb, other in words if other == "VERB")
    for (noun, verb), count in pairs.items():
        nouns[noun] += count
        verbs[verb] += count
    expected = {(noun, verb): log2(count**3 / nouns[noun] / verbs[verb]) for (noun, verb), count in pairs.items()}
    found = {(noun, verb): score for noun, verb, score in run.pairs.select("arg1", "arg2", "score").rows()}
    assert found == pytest.approx(expected)
    assert run.pairs["score"].is_sorted(descending=True)
    assert not run.rules
