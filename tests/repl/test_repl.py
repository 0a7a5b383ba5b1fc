"""`asares repl`, with the real SWI-Prolog."""

import ast
import os
import pty
import re
import select
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from asares.corpus.shards import LoadedShard
from asares.language.vocabulary import SIGNATURES
from asares.resources import bundled
from asares.runs import load_run, save_run

CORPUS = bundled("corpora", "sample", "handbook-fr.conllu.gz")
RULES = """
object(N,V) :- dep(V,obj,N).
nearby(N,V) :- precedes(V,N), pred(N,D), determiner(D), \\+ lemma(D,un), none_between(N,V,verb).
object(N,V) :- within(N,V,4), in_between(N,V,X), preposition(X).
"""
MATCHES = """
found(Label, N, V, [Id, Id1, Id2, Label]) :-
    member(Label, [object, nearby]), call(Label, N, V),
    token(N, S, Id1, _, _, _, _, _, _, _), token(V, S, Id2, _, _, _, _, _, _, _), sentence(S, Id, _, _)
"""


@pytest.fixture(scope="module")
def original(asares, tmp_path_factory):
    """A run with two labels and a stop list, cut into three shards."""
    folder = tmp_path_factory.mktemp("repl")
    (folder / "rules.pl").write_text(RULES)
    (folder / "stop.txt").write_text("faire\nhuile\n")
    options = ["--relation", "qualia", "--stop-list", folder / "stop.txt", "--out", folder / "whole"]
    result = asares("apply", folder / "rules.pl", CORPUS, *options)
    assert result.returncode == 0, result.stderr
    run = load_run(folder / "whole")
    corpus = run.corpus.parts[0].load()
    parts = [LoadedShard(corpus.take(rows)) for rows in np.array_split(np.arange(corpus.sentences.height), 3)]
    save_run(replace(run, corpus=replace(run.corpus, parts=parts)), folder / "l'écrou")
    return folder / "l'écrou"


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "run")


@pytest.fixture
def ask(asares, original):
    def run(queries, folder=original, **options):
        result = asares("repl", folder, input=queries, **options)
        assert result.returncode == 0 and not re.search("ERROR|Warning", result.stderr), result.stderr
        return result.stdout.splitlines()

    return run


def found(ask, start, **options):
    query = (
        f"assertz(({MATCHES})).\nforall(({start}, found(_, N, V, Row)), (atomic_list_concat(Row, ' ', T), writeln(T)))."
    )
    return sorted(ask(query, **options)[1:-1])


def matches_of(folder):
    return sorted(
        " ".join(map(str, row)) for row in load_run(folder).matches["sent_id", "arg1", "arg2", "label"].rows()
    )


@pytest.mark.parametrize("start", ["true", "lemma(N, _)", "lemma(V, _)", "same_sentence(N, V)"])
def test_labels_give_exactly_the_runs_matches_whatever_is_bound(ask, original, start):
    expected = matches_of(original)
    assert len(expected) > 300 and {row.split()[-1] for row in expected} == {"object", "nearby"}
    assert found(ask, start) == expected


def test_answers_are_the_same_when_memory_is_cleared_between_them(ask, original):
    rows = load_run(original).matches
    noun = rows["lemma1"].mode().min()
    shrink = "forall(member(S, [memory, batch]), (retract(repl_corpus:size(S, _)), assertz(repl_corpus:size(S, 1))))."
    elsewhere = "forall(between(1, 3, S), sentence(S, _, _, _))"
    count = f"aggregate_all(count, (lemma(N, '{noun}'), match(N, _, _), {elsewhere}), C)."
    held = "aggregate_all(count, repl_corpus:sentence(_, _, _, _), C)."
    assert ask(shrink + " " + count + " " + held)[1:] == [f"C = {len(rows.filter(lemma1=noun))}.", "C = 1."]


def test_given_examples_are_the_only_candidates(asares, ask, original, tmp_path):
    rows = load_run(original).matches["sent_id", "arg1", "arg2"].gather_every(20)
    rows.extend(rows.head(1)).write_csv(tmp_path / "examples.tsv", separator="\t")
    asares("apply", original / "rules.pl", CORPUS, "--examples", tmp_path / "examples.tsv", "--out", tmp_path / "run")
    expected = matches_of(tmp_path / "run")
    assert len(expected) == len(rows) - 1
    assert found(ask, "true", folder=tmp_path / "run") == found(ask, "lemma(N, _)", folder=tmp_path / "run") == expected


def test_pairs_come_best_first_in_every_mode(ask, original):
    pairs = load_run(original).pairs
    noun, verb, score = pairs["arg1", "arg2", "score"].row(0)
    counts = ask(f"""
        aggregate_all(count, pair(_, _, _), C). aggregate_all(count, accepted(_, _), C).
        aggregate_all(count, pair('{noun}', _, _), C). aggregate_all(count, pair(_, '{verb}', _), C).
        once(pair('{noun}', '{verb}', S)). pair(zebra, V, S).""")
    sizes = [len(pairs), pairs["accepted"].sum(), len(pairs.filter(arg1=noun)), len(pairs.filter(arg2=verb))]
    assert counts[:4] == [f"C = {size}." for size in sizes]
    assert ast.literal_eval(counts[4][4:-1]) == pytest.approx(score)
    assert counts[5] == "false."


def test_background_predicates_answer_as_they_do_from_a_file_of_facts(asares, ask, tmp_path):
    (tmp_path / "rules.pl").write_text("is_qualia(N,V) :- dep(V,dobj,N).")
    english = bundled("corpora", "sample", "handbook-en.conllu.gz")
    asares("apply", tmp_path / "rules.pl", english, "--out", tmp_path / "run")
    asares("facts", english, "--out", tmp_path / "facts.pl")
    constants = {"token": "_", "text": "_", "number": "2", "class": "verb", "attribute": "upos"}
    goals = [
        f"(lemma(T, bolt), {name}({', '.join(['T', *(constants[kind] for kind in kinds[1:])])}))"
        for name, signatures in SIGNATURES.items()
        for kinds in signatures
    ] + ["common_noun(_)", "sentence(_, _, _, _)", "kind_of(_, _)"]
    query = f"forall(member(G, [{', '.join(goals)}]), (aggregate_all(count, G, C), writeln(C)))"
    plain = subprocess.run(["swipl", "-g", query, "-t", "halt", tmp_path / "facts.pl"], capture_output=True, text=True)
    assert ask(f"{query}.", folder=tmp_path / "run")[:-1] == plain.stdout.splitlines()
    assert plain.stdout.split().count("0") < 8


def test_only_the_sentences_of_a_query_are_loaded(ask, original):
    words = np.concatenate(
        [part.load().words["lemma"].eq("chaîne").to_numpy() for part in load_run(original).corpus.parts]
    )
    held = "aggregate_all(count, repl_corpus:sentence(_, _, _, _), C)."
    answers = ask(f"forall(object(_, _), true). {held} forall((lemma(N, chaîne), object(N, _)), true). {held}")
    assert answers[1] == "C = 0." and 0 < int(answers[3][4:-1]) <= words.sum()


def test_helpers_name_the_rule_and_its_sentences(ask, original):
    run = load_run(original)
    match = run.matches.filter(rule=1).row(0, named=True)
    noun, verb = (f"'{match[name]}'" for name in ("lemma1", "lemma2"))
    queries = f"explain({noun.upper()}, {verb}). verbs({noun}, 1). rules. pattern(1). concordance(1, 2). help."
    explanation, verbs, rules, pattern, concordance, help_, _ = "\n".join(ask(queries)).split("true.")
    assert "Rule 1: object: V -obj-> N\n    " in explanation and explanation.count("[") >= 2
    assert verbs.split("\n")[2].split()[0] == run.pairs.filter(arg1=match["lemma1"])["arg2"][0]
    assert [line.split()[1] for line in rules.split("\n")[2:5]] == [
        str(len(run.matches.filter(rule=n))) for n in (1, 2, 3)
    ]
    assert "dep(V,obj,N)." in pattern
    assert concordance.count("\n    ") == 2 and f"2 of {len(run.matches.filter(rule=1))} matches." in concordance
    assert "nearby(N, V)" in help_


def test_hand_edits_are_picked_up(asares, ask, folder, tmp_path):
    (folder / "rules.pl").write_text("nearby(N,V) :- within(N,V,1).\nobject(N,V) :- dep(V,obj,N).\n")
    asares("apply", folder / "rules.pl", folder / "corpus", "--relation", "qualia", "--out", tmp_path / "again")
    expected = matches_of(tmp_path / "again")
    assert found(ask, "true", folder=folder) == found(ask, "lemma(N, _)", folder=folder) == expected


def test_users_predicates_and_labels_named_like_helpers(asares, ask, tmp_path):
    (tmp_path / "own.pl").write_text(
        "long(T) :- form(T, F), atom_length(F, L), L > 7.\nnext_to(A, B) :- abs(A - B) =:= 1.\n"
    )
    (tmp_path / "own.rel").write_text(
        "relation: explain(N,V) :- noun(N), verb(V).\npredicates: long/1, next_to/2\nbackground: own.pl\n"
    )
    (tmp_path / "rules.pl").write_text("explain(N,V) :- next_to(V,X), long(X), precedes(N,X).")
    asares("apply", tmp_path / "rules.pl", CORPUS, "--relation", tmp_path / "own.rel", "--out", tmp_path / "run")
    size = len(load_run(tmp_path / "run").matches)
    counts = "aggregate_all(count, explain(_, _), C). aggregate_all(count, (noun(N), explain(N, _)), C). once(long(_))."
    assert size > 0 and ask(counts, folder=tmp_path / "run") == [f"C = {size}.", f"C = {size}.", "true."]


def test_a_rule_file_is_never_run(asares, folder, tmp_path):
    (folder / "rules.pl").write_text(f":- tell('{tmp_path}/ran'), told.\n{RULES}")
    result = asares("repl", folder, input="true.")
    assert result.returncode == 1 and "rules.pl, line 1" in result.stderr
    assert not (tmp_path / "ran").exists()


def test_accents_work_in_the_c_locale(ask):
    answers = ask("\ufeff?- once(lemma(_T, écrou)), lemma(_T, L), atom_length(L, N).\r\n", env={"LC_ALL": "C"})
    assert answers == ["L = écrou, N = 5."]


def test_errors_are_reported_and_the_other_queries_still_run(asares, original):
    result = asares(
        "repl", original, input="unknown(1).\na b.\npattern(9).\nverbs(_).\nthrow(x).\nmember(X, [1, 2]).\nhalt."
    )
    assert (result.returncode, result.stdout) == (1, "X = 1.\nX = 2.\n")
    for cause in ("unknown/1", "user_input:2", "no rule 9", "not sufficiently instantiated", "exception: x"):
        assert cause in result.stderr


def test_the_toplevel_survives_ctrl_c(original):
    terminal, its_side = pty.openpty()
    take_terminal = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    command = [sys.executable, "-c", take_terminal, Path(sys.executable).with_name("asares"), "repl", original]

    def type_and_await(keys, text):
        os.write(terminal, keys.encode())
        seen = b""
        while text.encode() not in seen:
            assert select.select([terminal], [], [], 60)[0], seen
            seen += os.read(terminal, 4096)

    with subprocess.Popen(command, stdin=its_side, env={**os.environ, "TERM": "dumb"}) as process:
        os.close(its_side)
        try:
            type_and_await("", "?- ")
            type_and_await("X is 6 * 7, writeln(X), repeat, repl_corpus:ask(rules, _), fail.\n", "42")
            type_and_await("\x03", "Action")
            type_and_await("a", "?- ")
            type_and_await("pattern(1).\n", "dep(V,obj,N)")
            os.write(terminal, b"halt.\n")
            assert process.wait(60) == 0
        finally:
            os.close(terminal)
            process.kill()
