from concurrent.futures import ThreadPoolExecutor

import pytest

import asares
from asares.corpus import reading
from asares.errors import AsaresError
from asares.resources import bundled
from tests.planted import SEEDS, TRUE_PAIRS, conllu, contents, matched_pairs, sentences

FRENCH = bundled("corpora", "sample", "handbook-fr.conllu.gz")


def outcome(run):
    return list(run.rules), run.pairs.rows(), run.matches.rows()


def test_calls_in_a_row_and_from_threads_agree(planted, serves):
    relation = serves()
    jobs = [lambda: asares.learn(planted, relation), lambda: asares.learn(FRENCH, rounds=1)]
    alone = [outcome(job()) for job in jobs]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda job: outcome(job()), jobs * 2)) == alone * 2


def test_a_saved_run_loads_and_applies_as_it_was(planted, serves, tmp_path):
    run = asares.learn(planted, serves(), pairs=SEEDS)
    run.save(str(tmp_path / "run"))
    loaded = asares.load(tmp_path / "run")
    assert outcome(loaded) == outcome(run)
    assert (loaded.rounds, loaded.ending, loaded.settings) == (run.rounds, run.ending, run.settings)
    assert (loaded.relation, loaded.examples.rows()) == (run.relation, run.examples.rows())
    for rules in (run, tmp_path / "run", tmp_path / "run" / "rules.pl"):
        assert asares.apply(rules, planted).matches.equals(run.matches)


def test_awkward_lemmas_come_back_from_a_folder(saved, tmp_path):
    nouns = ["null", "nan", "007", '"', 'a"b', "=1+1", "'x", "-", "#"]
    corpus = saved("c.conllu", conllu(*(f"use {noun}/NOUN" for noun in nouns)))
    run = asares.apply(saved("r.pl", "is_qualia(N,V) :- suc(V,N)."), corpus)
    run.save(tmp_path / "run")
    assert sorted(run.pairs["arg1"]) == sorted(nouns)
    assert outcome(asares.load(tmp_path / "run")) == outcome(run)


@pytest.mark.parametrize("method", ["guided", "integrated"])
def test_shards_change_no_result(method, tmp_path, monkeypatch):
    handbook = bundled("corpora", "sample", "handbook-en.conllu.gz")
    asares.learn(handbook, method=method, rounds=2).save(tmp_path / "whole")
    monkeypatch.setattr(reading, "SHARD_WORDS", 5000)
    asares.learn(handbook, method=method, rounds=2).save(tmp_path / "cut")
    whole, cut = contents(tmp_path / "whole"), contents(tmp_path / "cut")
    assert len(cut) > len(whole)
    differing = {path.parts[0] for path in whole if whole[path] != cut[path]}
    assert differing <= {"corpus", "report.html", ".asares-files.json"}  # the report quotes from the first shards


def test_spacy_docs_are_a_corpus(serves):
    spacy = pytest.importorskip("spacy")
    vocabulary, docs = spacy.blank("en").vocab, []
    for sentence in sentences():
        words, tags = sentence.split(), ["VERB", "ADP", "DET", "NOUN", "CCONJ", "VERB", "ADP", "DET", "NOUN", "PUNCT"]
        docs.append(spacy.tokens.Doc(vocabulary, words, lemmas=words, pos=tags, sent_starts=[True] + [False] * 9))
    run = asares.learn(iter(docs), serves())
    assert matched_pairs(run) == set(TRUE_PAIRS)
    assert matched_pairs(asares.apply(run, docs[0])) == {TRUE_PAIRS[0]}


def test_a_result_shows_its_rules_and_pairs_as_text(saved):
    corpus = saved("c.conllu", conllu("use <b>/NOUN"))
    run = asares.apply(saved("r.pl", "is_qualia(N,V) :- suc(V,N).\nis_qualia(N,V) :- suc(N,V)."), corpus)
    assert run.rule_table["matches"].to_list() == [1, 0]
    assert run.rule_table["pattern"][0] in repr(run)
    assert "<b> – use" in repr(run)
    assert "&lt;b&gt;" in run._repr_html_()


def test_an_absent_seed_is_named_and_left_out(planted, serves, caplog):
    assert matched_pairs(asares.learn(planted, serves(), pairs=[*SEEDS, ("saw", "cut")])) == set(TRUE_PAIRS)
    assert "line 7: no candidate is saw, cut" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "Choose from guided"),
        ({"rank": "luck"}, "Choose from evidence"),
        ({"measure": "mi4"}, "Choose from mi3"),
        ({"selection": "all"}, "Choose from balanced"),
        ({"rounds": 0}, "at least 1"),
        ({"seed": -1}, "from 0"),
        ({"method": "supervised"}, "needs labels"),
        ({"method": "supervised", "pairs": SEEDS}, "without a counter-example"),
        ({"examples": "examples.tsv", "pairs": SEEDS}, "only labels"),
        ({"pairs": [("use0", "tool0")]}, "in the relation's order"),
        ({"pairs": [("tool0", "use0", "length")]}, "cannot be a label"),
        ({"pairs": ("tool0", "use0")}, "a list of pairs"),
        ({"pairs": [("tool0", "use0", 1), ("tool0", "use0", 0)]}, "both an example and a counter-example"),
        ({"relation": "qualio"}, "built-in relations are"),
    ],
)
def test_a_wrong_choice_is_explained(planted, options, message):
    with pytest.raises(AsaresError, match=message):
        asares.learn(planted, **options)


def test_rules_given_as_values_are_checked_like_a_file(planted, serves, saved):
    relation = serves("class tool: lemma tool0")
    run = asares.apply(saved("r.pl", "serves(N,V) :- tool(N)."), planted, relation)
    assert asares.apply(run.rules, planted, relation).matches.equals(run.matches)
    with pytest.raises(AsaresError, match="tool is not a known predicate"):
        asares.apply(run.rules, planted)
