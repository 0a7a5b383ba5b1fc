"""Exported rules find what the clauses find: in spaCy itself, and in a brute-force reading of CQL."""

import json
import re
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from asares import api
from asares.errors import AsaresError
from asares.language.vocabulary import DEPENDENCY_LINKS
from asares.resources import bundled
from asares.rules.exports import export
from asares.rules.pattern_reading import read_pattern

spacy = pytest.importorskip("spacy")
STEP = re.compile(r'(<s>)|(@[01] |[12]:)?(?:arg.:)?\[((?:"[^"]*"|[^]"])*)\](\*|\{[\d,]+\})?|(\)\|\()')
ARGUMENTS = {"@0 ": "1", "@1 ": "2", "1:": "1", "2:": "2"}
TEST = re.compile(r'(\w+)(!?)="([^"]*)"(%c)?')


def as_doc(corpus):
    spacy.tokens.Token.set_extension("sem", default="", force=True)
    words = corpus.words.with_columns(heads=pl.int_range(pl.len()) + pl.col("head"))
    lemmas = [form if form.lower() == lemma else lemma for form, lemma in words.select("form", "lemma").rows()]
    columns = {"words": "form", "pos": "upos", "tags": "xpos", "morphs": "feats", "heads": "heads"}
    doc = spacy.tokens.Doc(
        spacy.blank("xx").vocab,
        lemmas=lemmas,
        deps=words["deprel"].replace("root", "ROOT").to_list(),
        ents=["B" + entity[1:] if entity else "O" for entity in words["entity"]],
        **{name: words[column].to_list() for name, column in columns.items()},
    )
    for token, sem in zip(doc, words["sem"], strict=True):
        token._.sem = sem
    return doc


@pytest.fixture(scope="module")
def spacy_finds(pytestconfig, tmp_path_factory):
    """Run an export with the function that the manual gives."""
    manual, names = (pytestconfig.rootpath / "docs" / "exports.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    path = tmp_path_factory.mktemp("spacy") / "rules.json"

    def find(exported, doc):
        exported.save(path)
        return names["load_rules"](path, doc.vocab)(doc)

    return find


def asares_finds(run):
    starts = run.corpus.parts[0].load().starts.tolist()
    rows = run.matches.select("sentence", "arg1", "arg2", "label", "rule").rows()
    return {(starts[at] + one - 1, starts[at] + other - 1): (label, rule) for at, one, other, label, rule in rows}


def translated(run, clause, to):
    try:
        return export(replace(run, rules=[replace(run.rules[0], clause=clause)]), to)
    except AsaresError as error:
        assert "Rule 1 is left out, since" in str(error)
        return None


def test_spacy_finds_what_any_clause_covers(
    corpus, relation, cover, run_of, wild_clauses, learnable_clauses, spacy_finds
):
    doc, learnable = as_doc(corpus), list(learnable_clauses(50))
    run, refused = run_of(learnable[:1], relation), []
    for clause in [*learnable, *wild_clauses(80, seed=1), *wild_clauses(40, links=("dep", "governs", "dominates"))]:
        if exported := translated(run, clause, "spacy"):
            assert set(spacy_finds(exported, doc)) == cover(clause), clause
        else:
            refused.append(clause)
    assert not set(refused) & set(learnable)
    assert len(refused) < 60


def test_spacy_gives_each_pair_to_its_first_rule(corpus, relation, run_of, learnable_clauses, spacy_finds):
    run = run_of(list(learnable_clauses(15, seed=2)), relation)
    assert run.matches["rule"].n_unique() > 5
    assert spacy_finds(export(run, "spacy"), as_doc(corpus)) == asares_finds(run)


def test_spacy_finds_what_learned_rules_and_lexicon_classes_find(tmp_path, spacy_finds):
    (tmp_path / "classes.tsv").write_text("lemma\tclass\nbolt\tartefact\nchain\tartefact\nsaw\tartefact\n")
    learned = api.learn(bundled("corpora", "sample", "handbook-en.conllu.gz"), lexicon=tmp_path / "classes.tsv")
    by_class = replace(learned.rules[0], clause=read_pattern("V + (any token){0,4} + artefact N", learned.relation))
    corpus = learned.corpus.take(np.arange(120))
    run = api.apply([by_class, *learned.rules], corpus, lexicon=tmp_path / "classes.tsv")
    exported = export(run, "spacy")
    assert run.matches.filter(rule=1).height and run.matches.height > 100
    assert not exported.refused and "lists of this corpus's lemmas" in exported.notes[0]
    assert spacy_finds(exported, as_doc(corpus)) == asares_finds(run)


def cql_finds(query, corpus):
    words = corpus.words.rename({"form": "word"}).to_dicts()
    ties = re.findall(r"([12])\.id=(?:arg)?([12])\.head", query)
    starts, found = set(corpus.starts.tolist()), set()

    def passes(test, word):
        def value(part):
            return str(bool(re.fullmatch(part[3], word[part[1]], re.IGNORECASE if part[4] else 0)) != bool(part[2]))

        return eval(TEST.sub(value, test) or "True")

    def walk(steps, at, end, labels):
        if not steps:
            if all(corpus.heads[labels[below]] == labels[head] for head, below in ties):
                found.add((labels["1"], labels["2"]))
            return
        (label, passing, least, most), start = steps[0], at
        while True:
            if at - start >= least:
                walk(steps[1:], at, end, labels | {label: start})
            if at == end or at - start == most or not passing[at]:
                return
            at += 1

    steps, opens, known = [], False, {}
    for opening, label, test, repeat, bar in [*STEP.findall(query), ("", "", "", "", "|")]:
        if bar:
            for at in (at for at in range(len(words)) if at in starts or not opens):
                walk(steps, at, corpus.starts[words[at]["sentence"] + 1], {})
            steps, opens = [], False
        elif opening:
            opens = True
        else:
            limits = {"": "1", "*": "0,"}.get(repeat, repeat[1:-1]).split(",")
            known[test] = known.get(test) or [passes(test, word) for word in words]
            steps.append((ARGUMENTS.get(label), known[test], int(limits[0]), int(limits[-1] or 999)))
    return found


@pytest.mark.parametrize("to", ["cql", "cqp"])
def test_cql_finds_what_any_linear_clause_covers(corpus, relation, cover, run_of, wild_clauses, learnable_clauses, to):
    linear = [each for each in learnable_clauses(40) if DEPENDENCY_LINKS.isdisjoint(x.predicate for x in each.body)]
    linear += wild_clauses(30, links=("dep", "governs", "within"), only=True)
    run, checked = run_of(linear[:1], relation), 0
    for clause in [*linear, *wild_clauses(40, seed=ord(to[2]), only=True)]:
        if exported := translated(run, clause, to):
            [query] = [line for line in exported.content.split("\n") if line and not line.startswith("#")]
            assert cql_finds(query, corpus) == cover(clause), (clause, query)
            checked += 1
    assert checked > 50


def test_the_queries_of_the_manual(qualia, run_of, corpus):
    run = run_of([read_pattern('V + "with" + (any token){0,2} + N', qualia)], qualia)
    run = replace(run, corpus=run.corpus.of(replace(corpus, words=corpus.words.with_columns(stop=False))))
    query = '2:[upos="VERB"] [lemma="(?i)with"] []{0,2} 1:[upos="NOUN"]'
    assert export(run, "cql").content.endswith(f"\n{query} within <s/>\n")
    assert export(run, "CQP", {"upos": "pos"}).content.endswith(
        '\nRule1 = (?traditional) @1 [pos="VERB"] [lemma="with"%c] []{0,2} @0 [pos="NOUN"] within s;\n'
    )
    lines = [line for line in export(run, "sketch-grammar").content.splitlines() if line and line[0] != "#"]
    assert lines == ["*STRUCTLIMIT s", "*DUAL", "=is_qualia/is_qualia_of", f"\t{query}"]
    with pytest.raises(AsaresError, match="cannot rename"):
        export(run, "cql", {"upos": 'x="'})


@pytest.mark.parametrize("relation", ["pairs"], indirect=True)
def test_a_lemma_stays_text(corpus, relation, cover, run_of, hostile, spacy_finds):
    for text in hostile:
        run = run_of([read_pattern(f"A + {json.dumps(text)} + B", relation)], relation)
        query = export(run, "cqp").content.split("\n")[-2]
        assert '\\"' not in query
        assert cql_finds(query, corpus) == cover(run.rules[0].clause) == set(asares_finds(run))
        assert spacy_finds(export(run, "spacy"), as_doc(corpus)) == asares_finds(run)


def test_a_rule_that_cannot_be_expressed_is_named(qualia, run_of):
    patterns = ["V ->> N", "V + N", "N & V & same_lemma(N, V)"]
    run = run_of([read_pattern(pattern, qualia) for pattern in patterns], qualia)
    queries, patterns = export(run, "cql"), export(run, "spacy")
    assert list(queries.refused) == [1, 3] and list(patterns.refused) == [3]
    assert (
        "# Rule 1 is left out, since it needs dependency links beyond one between the arguments: V ->> N\n"
        in queries.content
    )
    assert f"They made {run.matches.filter(rule=2).height} of the run's {run.matches.height}" in queries.notes[0]
    assert [rule["rule"] for rule in json.loads(patterns.content)["rules"]] == [1, 2]
