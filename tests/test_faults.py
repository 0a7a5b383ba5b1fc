"""What goes wrong is explained, stops soon, and leaves earlier results whole."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from asares import apply, learn, load, read
from asares.errors import AsaresError
from asares.resources import bundled
from asares.storage import replacing_folder
from tests.planted import conllu, contents

HANDBOOK = bundled("corpora", "sample", "handbook-en.conllu.gz")
ENDLESS = "extends: qualia\nlength: 12\nbeam: 3000\nseeds: 1000\npenalty: 0\nsupport: 3\nsmoothing: 0.01\n"
# The command, with a word on standard output when Prolog gets the search.
ANNOUNCING = """
from asares.cli import main
from asares.prolog import engine
ask = engine.ask
engine.ask = lambda goal: print("searching", flush=True) or ask(goal)
main()
"""


def interrupted(*arguments, after, delay, status=130):
    """Press Ctrl-C some time after the command prints a line that starts so. Returns what it prints from then on."""
    with subprocess.Popen(
        [sys.executable, "-c", ANNOUNCING, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    ) as process:
        try:
            assert any(line.startswith(after) for line in process.stdout)
            time.sleep(delay)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=2) == status
            return process.stdout.read()
        finally:
            process.kill()


def test_ctrl_c_stops_the_search_and_spares_the_earlier_run(planted, serves, saved, tmp_path):
    learn(planted, serves()).save(folder := tmp_path / "run")
    before = contents(folder)
    options = ["--relation", saved("long.rel", ENDLESS), "--out", folder]
    assert interrupted("learn", HANDBOOK, *options, after="searching", delay=1).strip() == ""
    assert contents(folder) == before


def test_ctrl_c_ends_the_wait_for_another_run(tmp_path):
    with replacing_folder(tmp_path):
        assert interrupted("demo", "--out", tmp_path, after="Waiting", delay=0.2).strip() == ""


def test_ctrl_c_ends_the_wait_for_an_answer(planted, serves, tmp_path):
    learn(planted, serves()).save(tmp_path)
    assert "Traceback" not in interrupted("review", tmp_path, after="", delay=1, status=0)


def test_the_time_limit_gives_the_best_rules_so_far(saved, caplog):
    assert learn(HANDBOOK, saved("long.rel", ENDLESS + "seconds: 0.5"), rounds=1).rules
    assert "limit of 0.5 seconds. These are the best rules so far" in caplog.text


def test_a_failed_run_explains_and_leaves_the_earlier_one(asares, planted, serves, tmp_path):
    learn(planted, serves()).save(folder := tmp_path / "run")
    before = contents(folder)
    blind = ["neighbours: 0", "order: no", "distances:", "between tests:", "none between:", "nearest:", "noise: 0"]
    result = asares("learn", planted, "--relation", serves(*blind), "--out", folder)
    assert (result.returncode, result.stdout) == (1, "")
    assert "No rule can be learned" in result.stderr
    assert "`noise`" in result.stderr
    assert contents(folder) == before


def test_without_prolog_only_the_search_is_refused(asares, planted, tmp_path):
    if Path(sys.prefix, "swi-prolog").exists():
        pytest.skip("this environment has its own SWI-Prolog")
    result = asares("learn", planted, "--out", tmp_path / "run", env={"PATH": str(tmp_path)})
    assert result.returncode == 1
    assert "SWI-Prolog is not installed. Run: " in result.stderr
    assert not (tmp_path / "run").exists()
    assert asares("learn", planted, "--method", "mi3", "--out", tmp_path, env={"PATH": str(tmp_path)}).returncode == 0


def test_a_rule_file_is_never_executed(asares, planted, saved, tmp_path):
    result = asares("apply", saved("r.pl", "is_qualia(N,V).\n:- halt.\n"), planted, "--out", tmp_path / "run")
    assert result.returncode == 1
    assert "r.pl, line 2" in result.stderr


@pytest.mark.parametrize("method", ["guided", "sequential", "integrated"])
@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        ([], "(?i)no (word|sentence)|empty"),
        (["the tool"], "(?i)verb"),
        (["the tool", "use"], "No sentence has a candidate"),
        (["use the tool"], "No rule can be learned"),
        (["use the tool", "use1 with tool1 and tool"], "No rule can be learned"),
    ],
)
def test_too_small_a_corpus(saved, sentences, message, method):
    with pytest.raises(AsaresError, match=message):
        learn(read(saved("c.conllu", conllu(*sentences)), language="en"), method=method)


def test_rules_find_nothing_in_a_corpus_without_candidates(saved, tmp_path):
    run = apply(saved("r.pl", "is_qualia(N,V)."), read(saved("c.conllu", conllu("the tool", "use")), language="en"))
    run.save(tmp_path / "run")
    assert load(tmp_path / "run").pairs.is_empty()
    assert "0 pairs" in repr(run)


@pytest.mark.parametrize(
    ("literal", "remedy"),
    [
        ("dep(V,obj,N)", "dependency parse.*asares tag"),
        ("\\+ infinitive(V)", "morphological features"),
        ("none_between(N,V,entity,'ORG')", "named entities"),
        ("sem(N,tool)", "--lexicon"),
        ("kind_of(N,'tool.n.01')", "asares data get"),
        ("artefact(N)", "asares data get"),
    ],
)
def test_a_missing_annotation_is_an_error_and_not_an_empty_result(planted, saved, literal, remedy):
    with pytest.raises(AsaresError, match=remedy):
        apply(saved("r.pl", f"is_qualia(N,V) :- {literal}."), read(planted, language="la"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("run.json", "{"),
        ("run.json", "[]"),
        ("run.json", '{"format": 1}'),
        ("pairs.tsv", "arg1\n"),
        ("matches.tsv", ""),
    ],
)
def test_a_damaged_run_is_named(planted, serves, tmp_path, name, text):
    learn(planted, serves(), method="mi3").save(tmp_path / "run")
    (tmp_path / "run" / name).write_text(text)
    with pytest.raises(AsaresError, match=f"{name}: .*Learn the run again"):
        load(tmp_path / "run")
