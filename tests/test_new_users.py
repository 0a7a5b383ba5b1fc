"""Places where new users stumbled: each default must give the right result, and each slip a remedy."""

import io
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from openpyxl import load_workbook

import asares as api
from asares.errors import AsaresError
from asares.resources import bundled
from tests.planted import conllu

HANDBOOK = bundled("corpora", "sample", "handbook-en.conllu.gz")
OBJECT = "is_qualia(N,V) :- dep(V,dobj,N).\n"
UD = "1\tcut\tcut\tVERB\t_\t_\t0\troot\t_\t_\n2\twood\twood\tNOUN\t_\t_\t1\tobj\t_\t_\n\n"


@pytest.fixture
def lists(saved):
    return {
        "terms": "auto",
        "corrections": saved("fixes.tsv", "lemma\tcorrection\nknife\tcutter\n"),
        "stop_list": saved("stop.txt", "hole\n"),
    }


@pytest.fixture
def adjusted(saved, lists):
    return api.apply(saved("r.pl", OBJECT), api.read(HANDBOOK, **lists))


def test_apply_reads_a_corpus_as_the_run_did(adjusted, lists, tmp_path):
    nouns = set(adjusted.pairs["arg1"])
    assert "cutter" in nouns and not {"knife", "hole"} & nouns and any(" " in noun for noun in nouns)
    adjusted.save(tmp_path / "run")
    again = api.read(HANDBOOK, **lists)
    for name in ("corrections", "stop_list"):
        lists[name].unlink()
    for rules in (adjusted, tmp_path / "run" / "rules.pl"):
        for corpus in (HANDBOOK, again, tmp_path / "run"):
            assert api.apply(rules, corpus).pairs.equals(adjusted.pairs)


def test_apply_refuses_to_drop_one_of_the_runs_lists(adjusted):
    with pytest.raises(AsaresError, match="read with --corrections and --stop-list"):
        api.apply(adjusted, api.read(HANDBOOK, terms="auto"))


def test_options_for_a_corpus_that_is_already_read_are_refused():
    with pytest.raises(AsaresError, match="already read"):
        api.read(api.read(HANDBOOK), terms="auto")


def test_hand_written_rules_accept_and_show_what_they_find(saved):
    run = api.apply(saved("r.pl", OBJECT), HANDBOOK)
    found = run.pairs.filter(run.pairs["matches"] > 0)
    assert found.equals(run.pairs.filter(accepted=1))
    shown = [line.split(maxsplit=1)[1] for line in repr(run).splitlines() if " – " in line]
    assert shown == [f"{noun} – {verb}" for noun, verb in found.head(20).select("arg1", "arg2").rows()]
    assert repr(run).startswith("1 rule\n")


def test_judgements_are_not_shown_back_and_outlast_an_edit_of_the_rules(tmp_path):
    run = api.learn(HANDBOOK, pairs=[("hammer", "strike"), ("knife", "cut", "0")], rounds=1)
    assert "hammer – strike" not in repr(run)
    run.save(tmp_path / "run")
    (tmp_path / "run" / "rules.pl").write_text(OBJECT + "is_qualia(N,V) :- dep(V,prep,P), dep(P,pobj,N).\n")
    edited = api.load(tmp_path / "run")
    assert set(edited.matches["rule"]) == {1, 2}
    ends = edited.pairs[[0, -1]].select("arg1", "arg2", "accepted").rows()
    assert ends == [("hammer", "strike", 1), ("knife", "cut", 0)]
    folder = tmp_path / "run"
    assert api.apply(folder, folder, pairs=folder / "known.tsv").pairs.equals(edited.pairs)


def test_judgements_add_to_the_seeds_and_have_the_last_word(asares, saved, tmp_path):
    seeds = saved("seeds.tsv", "arg1\targ2\tlabel\nknife\tcut\ttelic\nhammer\tstrike\ttelic\n")
    answers = saved("answers.tsv", "arg1\targ2\tlabel\nknife\tcut\t1\nhammer\tstrike\t0\nhole\tdrill\t1\n")
    asares("learn", HANDBOOK, "--pairs", seeds, "--pairs", answers, "--rounds", 1, "--out", tmp_path / "run")
    run = api.load(tmp_path / "run")
    assert run.known.rows() == [("knife", "cut", "telic"), ("hammer", "strike", "0"), ("hole", "drill", "1")]
    assert [run.settings[name]["file"] for name in ("pairs", "pairs 2")] == ["seeds.tsv", "answers.tsv"]


def test_an_export_can_stop_at_the_best_pairs(saved):
    run = api.apply(saved("r.pl", OBJECT), HANDBOOK)
    noun, verb = run.pairs.filter(accepted=1).row(0)[:2]
    assert run.export("solr", top=1).content.splitlines()[1:] == [f"{noun} => {noun}, {verb}"]
    with pytest.raises(AsaresError, match="lists pairs"):
        run.export("cql", top=1)


def test_labels_of_the_other_scheme_are_refused(saved):
    with pytest.raises(AsaresError, match=r"dobj belongs to spaCy.*parsed with Universal"):
        api.apply(saved("r.pl", OBJECT), saved("ud.conllu", UD))
    with pytest.raises(AsaresError, match=r"obj belongs to Universal.*parsed with spaCy"):
        api.apply(saved("r.pl", OBJECT), HANDBOOK).search("V -obj-> N")


@pytest.mark.parametrize(
    ("literal", "meant"),
    [("dep(V,dobjj,N)", "dobj"), ("xpos(N,'NNSS')", "NNS"), ("none_between(N,V,upos,'VREB')", "VERB")],
)
def test_a_tag_that_never_occurs_is_named(saved, caplog, literal, meant):
    api.apply(saved("r.pl", f"is_qualia(N,V) :- {literal}."), HANDBOOK)
    assert f"Did you mean {meant}?" in caplog.text


def test_many_absent_pairs_take_a_few_lines(saved, caplog):
    pairs = [("knife", "cut"), *((f"noun{number}", "cut") for number in range(500))]
    api.apply(saved("r.pl", OBJECT), HANDBOOK, pairs=pairs)
    assert len(caplog.records) < 8
    assert "500 of the 501 pairs" in caplog.text


def test_the_workbook_has_a_row_for_each_word(saved):
    corpus = saved("c.conllu", conllu("use saw/NOUN", "hold/VERB saw/NOUN", "use =1+1/NOUN"))
    run = api.apply(saved("r.pl", "is_qualia(N,V) :- suc(V,N)."), corpus)
    rows = list(load_workbook(io.BytesIO(run.export("xlsx").content))["by word"].rows)[1:]
    assert [(word.value, set(verbs.value.split(", "))) for word, verbs in rows] == [
        ("=1+1", {"use"}),
        ("saw", {"use", "hold"}),
    ]
    assert rows[0][0].data_type == "s"


def test_the_code_of_a_run_from_elsewhere_waits_for_trust(asares, saved, tmp_path):
    saved("mine.pl", "long(T) :- lemma(T, Lemma), atom_length(Lemma, Length), Length > 3.\n")
    relation = saved("my.rel", 'extends: qualia\nbackground: "mine.pl"\npredicates: long/1\n')
    corpus = saved("c.conllu", conllu("use saw/NOUN", "use hammer/NOUN"))
    api.apply(saved("r.pl", "is_qualia(N,V) :- long(N)."), corpus, relation).save(tmp_path / "run")
    assert api.load(tmp_path / "run").matches["lemma1"].to_list() == ["hammer"]
    elsewhere = {"env": {"ASARES_CACHE": str(tmp_path / "other")}, "cwd": tmp_path, "input": "long(T), lemma(T,L).\n"}
    assert "asares trust run" in asares("repl", "run", **elsewhere).stderr
    asares("trust", "run", **elsewhere)
    assert "hammer" in asares("repl", "run", **elsewhere).stdout


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    (folder / "r.pl").write_text(OBJECT)
    api.apply(folder / "r.pl", HANDBOOK).save(folder / "run")
    return folder


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["apply", HANDBOOK, "r.pl", "--out", "o"], "give the rules first"),
        (["apply", "lost.pl", HANDBOOK, "--out", "o"], "lost.pl: No such file"),
        (["search", "run", "V + N"], "Give the pattern first"),
        (["explain", "run/rules.pl", "knife", "cut"], "Give its folder, run"),
        (["export", "run", "--to", "csv", "--out", "pairs.xlsx"], "Give --to xlsx"),
    ],
)
def test_a_slip_gets_its_remedy(asares, desk, arguments, remedy):
    result = asares(*arguments, cwd=desk)
    assert result.returncode == 1
    assert remedy in result.stderr
    assert sorted(path.name for path in desk.iterdir()) == ["r.pl", "run"]


def test_without_spacy_the_remedy_is_to_install_it_first(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(AsaresError, match="pip install spacy"):
        api.read(bundled("corpora", "sample", "handbook-en.txt"), model="xx_no_such_model")


def test_version_and_help(asares):
    assert asares("--version").stdout == f"asares {version('asares')}\n"
    commands = asares("-h").stdout.partition("Commands:")[2]
    assert commands.split()[0] == "learn"
    assert "..." not in commands


def test_a_terminal_that_is_not_utf8_still_gets_the_result(asares, desk, tmp_path):
    result = asares("apply", "r.pl", "run", "--out", tmp_path / "o", cwd=desk, env={"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0
    assert "1 rule" in result.stdout


@pytest.mark.parametrize("arguments", [["export", "run", "--to", "csv"], ["search", "V + N", "run"]])
def test_a_closed_pipe_ends_the_command_quietly(desk, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    command = [Path(sys.executable).with_name("asares"), *arguments]
    result = subprocess.run(command, cwd=desk, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert result.stderr == b""
    assert result.returncode in (1, -signal.SIGPIPE)
