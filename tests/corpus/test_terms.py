import numpy as np
import pytest

from asares.corpus.examples import read_examples
from asares.corpus.options import ReadOptions
from asares.corpus.reading import open_corpus, read_corpus
from asares.errors import InputError

WRENCH = (
    "Take/take/VERB/0/root off/off/ADP/1/prt Torque/torque/NOUN/4/compound wrenches/wrench/NOUN/1/dobj "
    "here/here/ADV/4/advmod"
)
APART = "Take/take/VERB/0/root it/it/PRON/1/dobj off/off/ADP/1/prt"
PREPOSITION = "Take/take/VERB/0/root off/off/ADP/1/prep shelves/shelf/NOUN/2/pobj"
RARE = "garden/garden/NOUN/2/compound gate/gate/NOUN/0/root"


def test_found_terms_become_one_word(read, conllu_of):
    corpus = read("a.conllu", conllu_of(WRENCH, APART, PREPOSITION, RARE, WRENCH, WRENCH), terms="auto", language="en")
    assert corpus.words.select("id", "form", "lemma", "upos", "head").rows()[:3] == [
        (1, "Take off", "take off", "VERB", 0),
        (4, "Torque wrenches", "torque wrench", "NOUN", -1),
        (5, "here", "here", "ADV", -1),
    ]
    assert corpus.words["lemma"].to_list()[3:11] == ["take off", "it", "off", "take", "off", "shelf", "garden", "gate"]


@pytest.mark.parametrize("terms", ["auto", "Clé à molette\nbarre d'appui\n"])
def test_french_terms_have_their_head_first(read, write, conllu_of, terms):
    sentence = "clés/clé/NOUN à/à/ADP molette/molette/NOUN et/et/CCONJ barres/barre/NOUN d’~/de/ADP appui/appui/NOUN"
    terms = terms if terms == "auto" else str(write("terms.txt", terms))
    words = read("a.conllu", conllu_of(*[sentence] * 3), terms=terms, language="fr").words
    assert words.select("id", "form", "lemma").rows()[:3] == [
        (1, "clés à molette", "clé à molette"),
        (4, "et", "et"),
        (5, "barres d’appui", "barre d'appui"),
    ]


@pytest.mark.parametrize(
    ("language", "sentence", "lemmas"),
    [
        ("fr", "morceaux/morceau/NOUN de/de/ADP beurre/beurre/NOUN", ["morceau", "de", "beurre"]),
        ("fr", "demi-verre/demi-verre/NOUN d'~/de/ADP eau/eau/NOUN", ["demi-verre", "de", "eau"]),
        ("fr", "temps/temps/NOUN en/en/ADP temps/temps/NOUN", ["temps", "en", "temps"]),
        ("fr", "verre/verre/NOUN à/à/ADP pied/pied/NOUN", ["verre à pied"]),
        ("fr", "choux~/chou/NOUN -~/-/PUNCT fleurs/fleur/NOUN", ["chou-fleur"]),
        ("en", "2/2/NUM cups/cup/NOUN flour/flour/NOUN", ["2", "cup", "flour"]),
        ("en", "the/the/DET cup/cup/NOUN washer/washer/NOUN", ["the", "cup washer"]),
    ],
)
def test_a_measure_phrase_is_no_term(read, conllu_of, language, sentence, lemmas):
    corpus = read("a.conllu", conllu_of(*[sentence] * 3), terms="auto", language=language)
    assert corpus.words["lemma"].to_list() == lemmas * 3


def test_the_longest_listed_term_wins_and_none_crosses_a_sentence(read, write, conllu_of, caplog):
    terms = write("terms.txt", "try square\ntry square blade\nblade steel\nleft hammer\n")
    text = conllu_of("try~/try/NOUN -~/-/PUNCT square/square/NOUN blades/blade/NOUN", "steel/steel/NOUN")
    words = read("a.conllu", text, terms=str(terms)).words
    assert words.select("form", "lemma").rows() == [("try-square blades", "try square blade"), ("steel", "steel")]
    assert "left hammer (line 4)" in caplog.text


def test_an_example_may_name_any_word_of_a_term(write, conllu_of):
    options = ReadOptions(terms=str(write("terms.txt", "torque wrench\ntake off\n")))
    shards = open_corpus(write("a.conllu", conllu_of(WRENCH)), options)
    assert read_examples(write("e.csv", "sent_id,arg1,arg2,label\n1,3,2,x\n"), shards).rows() == [(0, 4, 1, "x")]


def test_terms_lose_no_text_and_keep_heads_in_their_sentence(handbook):
    plain, merged = read_corpus(handbook), read_corpus(handbook, ReadOptions(terms="auto"))
    assert len(merged) < len(plain) == merged.words["ids"].list.len().sum()
    assert "".join(merged.words["form"]).replace(" ", "") == "".join(plain.words["form"])
    linked = merged.heads >= 0
    assert np.array_equal(merged.sentence_of[merged.heads[linked]], merged.sentence_of[linked])


def test_corrections_come_before_the_stop_list(read, write, conllu_of, caplog):
    corrections = write("c.csv", "lemma,correction,upos\nSaw,see,verb\ndatum,data,\nabsent,x,\n")
    text = conllu_of("saw/saw/VERB saw/saw/NOUN data/datum/NOUN")
    words = read("a.conllu", text, corrections=corrections, stop_list=write("s.txt", "Data\n")).words
    assert words.select("lemma", "stop").rows() == [("see", False), ("saw", False), ("data", True)]
    assert "absent (line 4)" in caplog.text
    with pytest.raises(InputError, match="line 2: this lemma has two corrections"):
        read("a.conllu", text, corrections=write("c.csv", "lemma,correction\na,b\na,c\n"))


def test_empty_lists_and_corpora_are_harmless(read, write, conllu_of):
    empty, table = write("empty.txt", ""), write("c.csv", "lemma,correction\n")
    assert len(read("a.conllu", conllu_of(RARE), terms=str(empty), stop_list=empty, corrections=table)) == 2
    assert len(read("a.conllu", "", terms="auto")) == 0
