"""The array code, the chains and the real SWI-Prolog all give a clause the same meaning."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

import asares
from asares.corpus.shards import Shards
from asares.language import cover as cover_module
from asares.language.background import Background
from asares.language.chains import find_chains
from asares.language.clause import Clause, Literal, Variable
from asares.language.cover import covers, find_candidates, first_matches, proof_order
from asares.language.facts import write_facts
from asares.language.normal_form import implies, normal_form
from asares.language.relation_file import load_relation
from asares.language.syntax import clause_text, literal_text, read_clauses
from asares.language.vocabulary import ATTRIBUTES
from asares.lexicon.loading import load_lexicon
from asares.resources import bundled
from tests.planted import conllu
from tests.random_language import random_corpus

A, B = Variable("A"), Variable("B")


def clause_of(text):
    [(_, clause)] = read_clauses(text, "test")
    return clause


def token_pairs(candidates):
    return list(zip(candidates.first.tolist(), candidates.second.tolist(), strict=True))


@pytest.fixture
def check_against_prolog(solutions, saved, tmp_path):
    """Prolog is asked about each candidate, or with ``unbound`` has to find the pairs by itself."""

    def check(background, clauses, unbound=False, locale="C.UTF-8"):
        candidates, facts = find_candidates(background), tmp_path / "facts.pl"
        write_facts(Shards.of(background.corpus), background.relation, background.lexicon, facts)
        lines = [":- encoding(utf8).", ":- style_check(-singleton)."]
        lines += [f"candidate({first},{second})." for first, second in token_pairs(candidates)]
        for number, clause in enumerate(clauses):
            order = clause.body if unbound else proof_order(clause.body, clause.arguments)
            head = ",".join([str(number), *(variable.name for variable in clause.arguments)])
            lines.append(f"holds({head}) :- {', '.join([*map(literal_text, order), 'true'])}.")
        goal = "holds(I,A,B), candidate(A,B)" if unbound else "candidate(A,B), once(holds(I,A,B))"
        files = [facts, saved("clauses.pl", "\n".join(lines) + "\n")]
        proved = [set() for _ in clauses]
        for number, *pair in solutions(files, f"(between(0,{len(clauses) - 1},I), {goal})", "I-A-B", locale):
            proved[number].add(tuple(pair))
        for clause, pairs in zip(clauses, proved, strict=True):
            assert set(token_pairs(candidates[covers(background, clause, candidates)])) == pairs, clause_text(clause)
        assert sum(0 < len(pairs) < len(candidates) for pairs in proved) >= len(clauses) / 5

    return check


@pytest.mark.parametrize(("seed", "circles"), [(1, False), (2, True)])
def test_a_clause_covers_what_prolog_proves(relation, wild_clauses, check_against_prolog, seed, circles):
    check_against_prolog(Background(random_corpus(seed, circles), relation), wild_clauses(250, seed))


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_every_attribute_and_class_agrees_with_prolog(check_against_prolog, saved, qualia, locale):
    lexicon = load_lexicon("en", [saved("classes.tsv", "lemma\tclass\nsaw\ttool\nécrou\tfastener\n")])
    corpus = random_corpus(3, more_lemmas=["cut", "knife", "Écrou", "ΟΔΟΣ", "İz", "is", "dynamic", "[]", "10"] * 2)
    background = Background(corpus, qualia, lexicon)
    tests = [(name, value) for name in ATTRIBUTES for value in background.attribute(name).names.to_list()[:30]]
    assert {name for name, _ in tests} == set(ATTRIBUTES) or not lexicon.has_wordnet
    literals = [Literal(name, (word, *value)) for name, *value in [*tests, *zip(qualia.classes)] for word in (A, B)]
    check_against_prolog(background, [Clause("r", (A, B), (literal,)) for literal in literals], locale=locale)


def test_prolog_finds_the_pairs_of_a_normal_form_by_itself(corpus, relation, wild_clauses, check_against_prolog):
    clauses = [normal_form(clause, relation) for clause in wild_clauses(150, seed=4)]
    check_against_prolog(Background(corpus, relation), clauses, unbound=True)


def test_a_normal_form_binds_its_words_before_it_negates_or_asks_the_user(corpus, saved, check_against_prolog):
    saved("mine.pl", "far(A,B) :- abs(A - B) > 2.")
    text = 'relation: r(A,B) :- noun(A), \\+ colon(A).\npredicates: far/2\nbackground: "mine.pl"'
    relation = load_relation(saved("mine.rel", text))
    clauses = [normal_form(clause_of(f"r(A,B) :- {body}."), relation) for body in ("common_noun(A)", "far(A,B)")]
    check_against_prolog(Background(corpus, relation), clauses, unbound=True)


def test_a_normal_form_keeps_the_matches_and_no_implied_literal(relation, wild_clauses, learnable_clauses, cover):
    for clause in [*wild_clauses(200, seed=5), *learnable_clauses(50)]:
        tidy = normal_form(clause, relation)
        assert cover(tidy) == cover(clause), clause_text(clause)
        assert relation.fault_in(tidy) is None
        assert not any(implies(one, other, relation) for one, other in permutations(tidy.body, 2))


def test_a_normal_form_by_hand(qualia):
    body = "noun(N), within(N,V,5), within(V,N,2), suc(V,X), pred(Y,V), colon(X), punctuation(Y), same_sentence(N,V)"
    tidy = normal_form(clause_of(f"is_qualia(N,V) :- {body}."), qualia)
    literals = set(map(literal_text, tidy.body)) - {"pred(C,V)"}
    assert literals == {"common_noun(N)", "verb(V)", "within(V,N,2)", "suc(V,C)", "colon(C)"}


@pytest.mark.parametrize("name", ["qualia", "pairs", "hypernymy", "surface"])
def test_each_chain_has_the_bits_of_its_clause(name):
    relation = load_relation(name)
    relation = replace(relation, limits=replace(relation.limits, support=3))
    background = Background(random_corpus(6, circles=name == "qualia"), relation, load_lexicon("en"))
    candidates = find_candidates(background)
    chains = find_chains(background, candidates, np.ones(len(candidates)))
    bits = np.unpackbits(chains.covers, axis=1, count=len(candidates), bitorder="little").astype(bool)
    assert len(bits) > 20
    for number in range(0, len(bits), 1 + len(bits) // 800):
        clause = chains.clause("r", [number])
        assert np.array_equal(covers(background, clause, candidates), bits[number]), clause_text(clause)
    for numbers in np.random.default_rng(0).integers(len(bits), size=(60, 2)).tolist():
        assert np.array_equal(covers(background, chains.clause("r", numbers), candidates), bits[numbers].all(axis=0))


def test_a_bound_on_memory_changes_no_cover(wild_clauses, cover, monkeypatch):
    clauses = wild_clauses(30, seed=7)
    unbounded = list(map(cover, clauses))
    monkeypatch.setattr(cover_module, "_MOST_BINDINGS", 500)
    assert list(map(cover, clauses)) == unbounded


def test_the_first_matching_clause_decides(corpus, qualia):
    background = Background(corpus, qualia)
    candidates = find_candidates(background)
    clauses = [clause_of("r(N,V) :- suc(N,V)."), clause_of("r(N,V) :- precedes(N,V).")]
    expected = [0 if verb == noun + 1 else 1 if verb > noun else -1 for noun, verb in token_pairs(candidates)]
    assert first_matches(background, clauses, candidates).tolist() == expected


@pytest.mark.parametrize(("language", "locale"), [("en", "C.UTF-8"), ("fr", "C")])
def test_plain_prolog_finds_the_matches_of_a_learned_run(solutions, tmp_path, language, locale):
    run = asares.learn(bundled("corpora", "sample", f"handbook-{language}.conllu.gz"), rounds=1)
    run.save(tmp_path)
    write_facts(run.corpus, run.relation, run.lexicon, tmp_path / "facts.pl")
    goal = "(is_qualia(N,V), token(N,S,A,_,_,_,_,_,_,_), token(V,_,B,_,_,_,_,_,_,_))"
    proved = solutions([tmp_path / "facts.pl", tmp_path / "rules.pl"], goal, "S-A-B", locale)
    assert proved == set(run.matches.select("sentence", "arg1", "arg2").iter_rows()) != set()


PAPER = {
    """is_qualia(N,V) :- precedes(V,N), singular_common_noun(N), suc(V,C), colon(C),
                      pred(N,D), punctuation(D).""": [
        "check/VERB :/PUNCT oil/NOUN/Number=Plur ,/PUNCT pump/NOUN/Number=Sing",
        "check/VERB the pump/NOUN/Number=Sing",
        "check/VERB :/PUNCT the pump/NOUN/Number=Sing",
    ],
    """is_qualia(N,V) :- infinitive(V), action_verb(V), precedes(V,N), none_between(V,N,verb), artefact(N).""": [
        "cut/VERB/VerbForm=Inf it/PRON with the saw/NOUN",
        "cut/VERB/VerbForm=Inf and hold/VERB/VerbForm=Fin the saw/NOUN",
        "cut/VERB/VerbForm=Inf with care/NOUN",
    ],
}


@pytest.mark.parametrize("rule", PAPER, ids=["colon", "action"])
def test_the_rules_of_the_paper_run_unchanged(rule, saved, solutions, tmp_path):
    classes = saved("classes.tsv", "lemma\tclass\nsaw\tartefact\ncut\taction\nhold\taction\n")
    corpus = asares.read(saved("c.conllu", conllu(*PAPER[rule])), language="la")
    run = asares.apply(saved("paper.pl", rule), corpus, lexicon=classes)
    assert run.matches.select("sent_id", "arg1", "arg2").rows() == [("s1", 5, 1)]
    write_facts(run.corpus, run.relation, run.lexicon, tmp_path / "facts.pl")
    assert solutions([tmp_path / "facts.pl", tmp_path / "paper.pl"], "is_qualia(A,B)") == {(4, 0)}


def test_the_facts_of_several_shards_are_those_of_the_whole(corpus, qualia, solutions, tmp_path):
    halves = [Shards.of(corpus.take(rows)).parts[0] for rows in np.split(np.arange(40, dtype=np.int32), 2)]
    write_facts(Shards(halves, "en"), qualia, None, tmp_path / "facts.pl")
    proved = solutions([tmp_path / "facts.pl"], "(governs(A,B), same_sentence(A,B))")
    assert proved == {(head, token) for token, head in enumerate(corpus.heads.tolist()) if head >= 0}
