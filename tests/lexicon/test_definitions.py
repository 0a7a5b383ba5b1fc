import numpy as np
import polars as pl
import pytest

from asares.lexicon import definitions
from asares.lexicon.definitions import Words
from asares.lexicon.loading import load_lexicon

NOUNS = ["knife", "knife", "zzyzx", "oven", "oven", "idea", "knife"]
VERBS = ["cut", "think", "cut", "bake", "sing", "zzyzx", "cut"]


@pytest.fixture(scope="module")
def english():
    return load_lexicon("en") or pytest.skip("needs WordNet")


def words(lexicon, nouns=NOUNS, verbs=VERBS):
    return Words(lexicon, pl.Series(nouns), "n"), Words(lexicon, pl.Series(verbs), "v")


@pytest.mark.parametrize("measure", [Words.co_mention, Words.similarity])
def test_a_tool_is_nearer_to_its_purpose_than_to_another_verb(english, measure, monkeypatch):
    scores = measure(*words(english))
    assert 1 >= scores[0] == scores[6] > scores[1] >= 0
    assert scores[3] > scores[4]
    assert scores[2] == scores[5] == 0
    assert measure(*words(english, ["oven"], ["bake"])) == pytest.approx([scores[3]])
    monkeypatch.setattr(definitions, "_CELLS", 1)
    assert np.array_equal(measure(*words(english)), scores)


def test_single_words(english):
    nouns, verbs = words(english)
    assert nouns.known.tolist() == [noun != "zzyzx" for noun in NOUNS]
    assert nouns.concreteness()[[3, 5, 2]] == pytest.approx([1, 0, 0])
    assert verbs.practicality()[0] > verbs.practicality()[1]


def test_no_word_is_known(english):
    unknown, known = words(english, ["zzyzx"], ["cut"])
    for one, other in ((unknown, known), (known, unknown)):
        assert one.co_mention(other).tolist() == one.similarity(other).tolist() == [0]
    assert unknown.concreteness().tolist() == [0]


def test_a_foreign_word_stands_for_its_translations(english, saved):
    entries = {"03623556-n": "couteau", "01552519-v": "couper", "00628491-v": "penser"}
    table = "# Small\tfra\n" + "".join(f"{synset}\tfra:lemma\t{lemma}\n" for synset, lemma in entries.items())
    french = load_lexicon("fr", [saved("wn-data-fra.tab", table)])
    nouns, verbs = words(french, ["couteau", "couteau", "knife"], ["couper", "penser", "couper"])
    assert nouns.known.tolist() == [True, True, False]
    assert nouns.co_mention(verbs)[0] > nouns.co_mention(verbs)[1]


def test_a_part_belongs_to_its_whole_and_to_kinds_of_it_but_not_the_reverse(english):
    parts, wholes = ["wheel", "wheel", "bicycle", "wheel"], ["wheeled vehicle", "bicycle", "wheel", "idea"]
    scores = Words(english, pl.Series(parts), "n").part_of(Words(english, pl.Series(wholes), "n"))
    assert (scores > 0).tolist() == [True, True, False, False]
