"""The benchmark's own machinery. Nothing here depends on how fast anything is."""

import gzip
import os
import sys

import polars as pl
import pytest

import asares
from asares.errors import AsaresError
from asares.language.relation_file import load_relation
from benchmarks import speed
from benchmarks.peers import aleph, popper
from benchmarks.peers.theories import f1_of
from benchmarks.speed_book import require_agreement
from benchmarks.speed_scale import varied_copies
from benchmarks.speed_table import Check
from benchmarks.speed_timing import Bench, Skipped, Timing


def sentence(verb, noun):
    words = [(verb, "VERB"), ("the", "DET"), (noun, "NOUN")]
    return (
        "".join(f"{id}\t{word}\t{word}\t{upos}\t_\t_\t_\t_\t_\t_\n" for id, (word, upos) in enumerate(words, 1)) + "\n"
    )


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "book.conllu.gz"
    path.write_bytes(gzip.compress("".join(sentence(f"v{n % 7}", f"n{n % 10}") for n in range(50)).encode()))
    return path


def test_peak_memory_is_the_commands_own(tmp_path):
    ballast = b"x" * 200_000_000
    small, large = (Bench(tmp_path).once("job", [sys.executable, "-c", f"b'x' * {size}"]) for size in (1, 10**8))
    assert small.megabytes < 50 < 100 < large.megabytes < len(ballast) / 1e6


def test_a_stopped_command_keeps_its_output_and_a_failed_one_is_no_result(tmp_path):
    assert Bench(tmp_path).once("slow", ["sh", "-c", "echo begun; exec sleep 600"], limit=1).stopped
    assert (tmp_path / "slow.out").read_text() == "begun\n"
    with pytest.raises(AsaresError, match=r"broken\.log"):
        Bench(tmp_path).once("broken", ["false"])


def test_checks_can_miss():
    assert "MISSED" in str(Check("Faster", 9.9, least=10))
    assert "MISSED" in str(Check("Peak", 1501, most=1500))
    assert str(Check("Gain", 0, least=0)).endswith("met)")
    with pytest.raises(AsaresError, match="differ"):
        require_agreement(Timing(1, 1, 1, answer=3), Timing(1, 1, 1, answer=4))


def test_both_sides_count_the_same_pairs(tmp_path, book):
    theirs, ours = (Bench(tmp_path, repeats=1).stage(name, book) for name in ("count_nltk", "count_asares"))
    assert theirs.answer[0] == ours.answer[0] == 50


def test_copies_add_pairs(tmp_path, book):
    paths, sizes = varied_copies([book], 500, tmp_path / "copies")
    assert sizes == [150] * 4
    assert asares.learn(paths[0], method="mi3").pairs.height == 50
    assert 75 < asares.learn(paths, method="mi3").pairs.height < 200


def test_a_theory_is_scored_by_running_it(tmp_path, book):
    rows = [(0, 3, 1, "cuts"), (1, 2, 1, "cuts"), (2, 3, 1, "other"), (3, 1, 3, "none"), (4, 3, 2, "none")]
    examples = pl.DataFrame(rows, ["sentence", "id1", "id2", "label"], orient="row")
    test = "cuts", asares.read(book), examples, load_relation("surface"), tmp_path / "test.pl"
    clauses = ["cuts(A,B) :- upos_NOUN(A), upos_VERB(B).", "cuts(A,_) :- sem_unseen(A)."]
    assert f1_of(clauses, *test) == 0.5  # one hit, one miss and one mistake
    assert f1_of([], *test) == 0


def test_poppers_last_whole_hypothesis_counts():
    def announced(seconds, *lines):
        return "".join(f"{seconds}s {line}\n" for line in ("*" * 20, "New best hypothesis:", "tp:1 fn:2", *lines))

    log = announced(1.5, "f(V0):- a(V0).", "*" * 20) + announced(7.0, "f(V0):- b(V0).", "f(V0):- c(V0).", "*" * 20)
    assert popper.best_hypothesis(log + announced(9.0, "f(V0):- d(V0).")) == (["f(V0):- b(V0).", "f(V0):- c(V0)."], 7)
    assert popper.best_hypothesis("NO SOLUTION") == ([], None)


def test_what_is_absent_is_skipped_openly(tmp_path, monkeypatch, capsys):
    for name in ("ASARES_ALEPH", "ASARES_POPPER"):
        monkeypatch.delenv(name, raising=False)
    for peer in (aleph, popper):
        with pytest.raises(Skipped, match="ASARES_"):
            peer.command()
    monkeypatch.setenv("ASARES_DATA", str(tmp_path))
    assert speed.main(["books", "--out", str(tmp_path)]) == 0
    assert "Skipped: it needs corpora/" in capsys.readouterr().out


@pytest.mark.skipif("ASARES_ALEPH" not in os.environ, reason="needs Aleph, named by ASARES_ALEPH")
def test_alephs_clauses_are_kept_and_its_bare_seeds_are_not(tmp_path):
    declarations = ":- modeh(1, f(+t)).\n:- modeb(1, a(+t)).\n:- determination(f/1, a/1).\n"
    for kind, text in {"b": f"{declarations}a(1).\na(2).\n", "f": "f(1).\nf(2).\nf(3).\n", "n": "f(4).\n"}.items():
        (tmp_path / f"task.{kind}").write_text(text)
    theory = aleph.learn(Bench(tmp_path), tmp_path)
    assert theory.clauses == ["f(A) :-\n    a(A)."]
    assert theory.last_found is not None
