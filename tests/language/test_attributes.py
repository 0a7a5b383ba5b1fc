"""The short cuts behind the attributes change no answer."""

import numpy as np
import polars as pl
import pytest

from asares.corpus.columns import numbered
from asares.language.attributes import lexical
from asares.lexicon.loading import load_lexicon


@pytest.mark.parametrize(("rows", "codes"), [(0, 5), (500, 5), (500, 5000)], ids=["empty", "counted", "sorted"])
def test_kinds_are_numbered_in_sorted_order(rows, codes):
    table = np.random.default_rng(0).integers(codes, size=(rows, 2), dtype=np.int32)
    examples, kinds = numbered(*table.T)
    assert np.array_equal(table[examples], np.unique(table, axis=0))
    assert np.array_equal(table[examples[kinds]], table)


@pytest.mark.parametrize("name", ["supersense", "kind_of", "verb_print"])
def test_earlier_look_ups_do_not_change_an_answer(name):
    fresh, used = load_lexicon("en"), load_lexicon("en")
    if fresh is None:
        pytest.skip("WordNet is not installed")
    words = pl.DataFrame({"lemma": ["saw", "xyzzy", "bread knife", "saw", "cut"], "upos": ["NOUN"] * 3 + ["VERB"] * 2})
    lexical(name, words[[4, 1, 0]], used)
    expected = lexical(name, words, fresh)
    assert "saw" in set(expected["lemma"])
    assert lexical(name, words, used).equals(expected)
